// The tiles of ragged rows for segments.cuh, and the launches of all its kernels.
#pragma once

#include "segments.cuh"

namespace reduce {

/// A tile's elements start at `begin`, and its threads' at `origin`. It ends `row_count` rows from
/// `first_row` on.
template <class T>
struct RaggedTile {
  std::int64_t first_row;
  int row_count;
  std::int64_t begin;
  std::int64_t origin;
  T* results;
};

/// For long rows: the thread that holds a row's end stores its result.
template <class Op, class T = typename Op::Item>
__device__ void store_directly(const Segments<Op>& segments, const RaggedTile<T>& tile,
                               const Pack<T> (&packs)[batch_packs]) {
  constexpr int run = batch_size<T>;
  const Args<Op>& args = segments.args;

  // For each of a thread's elements, this holds the row that it ends (from 1 within the tile), or
  // 0.
  struct alignas(2 * run < 16 ? 2 * run : 16) Marks {
    std::uint16_t rows[run];
  };
  __shared__ Marks all_marks[block_threads];
  all_marks[threadIdx.x] = {};
  __syncthreads();
  for (int row = threadIdx.x; row < tile.row_count; row += block_threads) {
    const std::int64_t row_end = args.offsets[tile.first_row + row + 1];
    const auto last =
        (static_cast<unsigned>(row_end) - static_cast<unsigned>(tile.origin) - 1) % window<T>;
    if (row_end > max(args.offsets[tile.first_row + row], tile.begin)) {
      all_marks[last / run].rows[last % run] = static_cast<std::uint16_t>(row + 1);
    } else {
      tile.results[row * args.components] = Op::identity();
    }
  }
  __syncthreads();

  const Marks marks = all_marks[threadIdx.x];
  T total = Op::identity();
  T head{};
  int head_row = 0;
#pragma unroll
  for (int i = 0; i < run; ++i) {
    total = Op{}(total, packs[i / Pack<T>::size].items[i % Pack<T>::size]);
    const int row = marks.rows[i];
    if (row == 0) continue;
    if (head_row == 0) {
      head = total;
      head_row = row;
    } else {
      tile.results[(row - 1) * args.components] = total;
    }
    total = Op::identity();
  }

  const T carry = carried_in<Op>(total, head_row != 0);
  if (head_row != 0) tile.results[(head_row - 1) * args.components] = Op{}(carry, head);
  if (threadIdx.x == block_threads - 1)
    segments.unfinished[blockIdx.x] = head_row != 0 ? total : Op{}(carry, total);
}

/// For short rows, which would store only a few results per sector that way.
template <class Op, class T = typename Op::Item>
__device__ void store_staged(const Segments<Op>& segments, const RaggedTile<T>& tile,
                             const Pack<T> (&packs)[batch_packs]) {
  constexpr int run = batch_size<T>;
  const Args<Op>& args = segments.args;

  // Returns the place in the tile of a row's last element, or -1 if the tile has none of the row.
  const auto last_of = [&](int row) {
    const std::int64_t row_end = args.offsets[tile.first_row + row + 1];
    const auto last =
        (static_cast<unsigned>(row_end) - static_cast<unsigned>(tile.origin) - 1) % window<T>;
    return row_end > max(args.offsets[tile.first_row + row], tile.begin) ? static_cast<int>(last)
                                                                         : -1;
  };
  // A thread keeps these for its first few rows, whose loads are then in flight together.
  constexpr int kept = 4;
  int lasts[kept];
#pragma unroll
  for (int k = 0; k < kept; ++k) {
    const int row = threadIdx.x + k * block_threads;
    lasts[k] = row < tile.row_count ? last_of(row) : -1;
  }
  const auto each_row = [&](auto visit) {
#pragma unroll
    for (int k = 0; k < kept; ++k) {
      const int row = threadIdx.x + k * block_threads;
      if (row < tile.row_count) visit(row, lasts[k]);
    }
#pragma unroll 2
    for (int row = threadIdx.x + kept * block_threads; row < tile.row_count; row += block_threads)
      visit(row, last_of(row));
  };

  struct alignas(run) Marks {
    bool ends_a_row[run];
  };
  __shared__ Marks all_marks[block_threads];
  __shared__ T totals[run][block_threads + 1];  // The total of the row that each element ends.
  all_marks[threadIdx.x] = {};
  __syncthreads();
  each_row([&](int /*row*/, int last) {
    if (last >= 0) all_marks[last / run].ends_a_row[last % run] = true;
  });
  __syncthreads();

  const Marks marks = all_marks[threadIdx.x];
  T total = Op::identity();
  unsigned ends = 0;
#pragma unroll
  for (int i = 0; i < run; ++i) {
    total = Op{}(total, packs[i / Pack<T>::size].items[i % Pack<T>::size]);
    if (!marks.ends_a_row[i]) continue;
    totals[i][threadIdx.x] = total;
    total = Op::identity();
    ends |= 1U << i;
  }

  const T carry = carried_in<Op>(total, ends != 0);
  if (ends != 0) {
    T& head = totals[__ffs(ends) - 1][threadIdx.x];
    head = Op{}(carry, head);
  }
  if (threadIdx.x == block_threads - 1)
    segments.unfinished[blockIdx.x] = ends != 0 ? total : Op{}(carry, total);
  __syncthreads();
  each_row([&](int row, int last) {
    tile.results[row * args.components] =
        last >= 0 ? totals[last % run][last / run] : Op::identity();
  });
}

template <class Op, bool Staged>
__global__ void __launch_bounds__(block_threads, Staged ? resident_threads / block_threads * 3 / 4
                                                        : tile_blocks<typename Op::Item>)
    reduce_ragged_tiles(Segments<Op> segments) {
  using T = typename Op::Item;
  constexpr int run = batch_size<T>;
  const Args<Op>& args = segments.args;
  const std::int64_t tile = blockIdx.x / args.components;
  const int component = blockIdx.x % args.components;

  if (segments.tiles_cut_themselves()) cut_own_tile(segments, tile);

  const std::int64_t first_row = segments.rows_before[tile];
  const std::int64_t rows_ended = segments.rows_before[tile + 1] - first_row;
  const std::int64_t begin = tile * segments.steps - first_row;
  if (begin < 0 || rows_ended > segments.steps) return;  // The offsets are invalid.
  const auto row_count = static_cast<int>(rows_ended);
  const std::int64_t end = min(begin + segments.steps - row_count, args.elements());
  const std::int64_t origin = begin - begin % Pack<T>::size;
  T* const results = &args.result[first_row * args.components + component];
  Pack<T> packs[batch_packs];
  load_run(args, component, origin + threadIdx.x * run, begin, end, packs);

  const RaggedTile<T> own{first_row, row_count, begin, origin, results};
  if constexpr (Staged) {
    store_staged(segments, own, packs);
  } else {
    store_directly(segments, own, packs);
  }
}

/// Rows of equal length must have from 1 to 2^30 elements.
template <class Op>
void reduce_segments(const Segments<Op>& segments, Stream stream) {
  const std::int64_t blocks = segments.tiles * segments.args.components;
  if (segments.args.ragged) {
    if (!segments.tiles_cut_themselves()) {
      stream.launch(cut_merge_path<Op>, assay::cuda::thread_per_item(segments.rows_before.size()),
                    segments);
    }
    const bool staged = segments.args.elements() < 64 * segments.args.rows;
    stream.launch(staged ? reduce_ragged_tiles<Op, true> : reduce_ragged_tiles<Op, false>,
                  {blocks, block_threads}, segments);
  } else {
    using T = typename Op::Item;
    stream.launch(reduce_even_tiles<Op>,
                  {blocks, block_threads, (window<T> / segments.args.n + 1) * sizeof(T)}, segments);
  }
  if (segments.tiles > 1)
    stream.launch(finish_rows<Op>, assay::cuda::thread_per_item(blocks), segments);
}

}  // namespace reduce
