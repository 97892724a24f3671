// Reduces rows of any lengths, in tiles of equal work.
//
// Idea    A thread reads 64 consecutive bytes, and totals the rows that end within them. A
//         segmented scan over the block completes the rows that began in an earlier thread. A
//         second launch adds the parts from earlier tiles. Ragged rows (ragged_tiles.cuh) are split
//         along the merge path, where a row's end counts as much as an element, so runs of empty
//         rows are balanced too.
// Bytes   The input and the offsets are read once. Workspace: one value and one row index per tile.
// Limits  Each component has its own tiles, which share the input only through L2.
//
// Decreasing offsets give meaningless results, but no out-of-bounds access.
#pragma once

#include "parts.cuh"

namespace reduce {

template <class T>
inline constexpr int window = block_threads* batch_size<T>;

template <class Op>
struct Segments {
  using T = typename Op::Item;
  /// The number of merge-path steps per tile. A tile's window starts at the aligned position before
  /// its first element.
  static constexpr int steps = window<T> - Pack<T>::size;

  Segments(const Args<Op>& of, assay::Workspace& workspace)
      : args(of),
        tiles(args.ragged ? ceil_div<std::int64_t>(args.elements() + args.rows, steps)
                          : ceil_div<std::int64_t>(args.elements(), window<T>)),
        rows_before(workspace.take<std::int64_t>(args.ragged ? tiles + 1 : 0)),
        unfinished(workspace.take<T>(tiles * args.components).data()) {}

  /// With few tiles, latency outweighs throughput, and each block finds its own split points.
  __host__ __device__ bool tiles_cut_themselves() const { return tiles * args.components <= 2048; }
  __device__ bool ends_before(std::int64_t row, std::int64_t tile) const {
    return args.offsets[row + 1] < tile * steps - row;
  }
  /// Returns how many rows end before a tile.
  __device__ std::int64_t first_row(std::int64_t tile) const {
    return args.ragged ? rows_before[tile] : min(tile * window<T> / args.n, args.rows);
  }
  /// Returns how many earlier tiles hold part of `row`, the first row that ends in this tile.
  __device__ std::int64_t earlier_tiles(std::int64_t tile, std::int64_t row) const {
    if (!args.ragged) return tile - row * args.n / window<T>;
    const std::uint64_t first = (static_cast<std::uint64_t>(args.offsets[row]) + row) / steps;
    if (first > tile) return 0;
    // With invalid offsets, every tile could otherwise walk back over all the others.
    return tile - first <= warp_threads || rows_before[first + 1] == row ? tile - first : 0;
  }

  Args<Op> args;
  std::int64_t tiles;
  Span<std::int64_t> rows_before;
  T* unfinished;
};

/// The split points never decrease, whatever the offsets hold: two binary searches diverge only
/// once, and the later tile's goes to the right.
template <class Op>
__global__ void cut_merge_path(Segments<Op> segments) {
  for (auto tile : assay::cuda::grid_stride(segments.rows_before.size())) {
    std::int64_t low = 0;
    for (std::int64_t high = segments.args.rows; low < high;) {
      const std::int64_t row = (low + high) / 2;
      if (segments.ends_before(row, tile)) {
        low = row + 1;
      } else {
        high = row;
      }
    }
    segments.rows_before[tile] = low;
  }
}

/// Does the same for the two ends of a block's tile. A warp searches for each, 32 rows at a time.
template <class Op>
__device__ void cut_own_tile(const Segments<Op>& segments, std::int64_t tile) {
  if (warp_in_block() < 2) {
    tile += warp_in_block();
    std::int64_t low = 0;
    for (std::int64_t high = segments.args.rows; low < high;) {
      const std::int64_t stride = ceil_div<std::int64_t>(high - low, warp_threads);
      const std::int64_t row = low + (lane() + 1) * stride - 1;
      const bool before = row < high && segments.ends_before(row, tile);
      low += stride * __popc(__ballot_sync(whole_warp, before));
      high = min(high, low + stride - 1);
    }
    if (lane() == 0) segments.rows_before[tile] = low;  // Other blocks store the same value.
  }
  __syncthreads();
}

/// Returns the total of the earlier threads since the last row end. `tail` is each thread's total
/// since its own last row end.
template <class Op>
__device__ typename Op::Item carried_in(typename Op::Item tail, bool ends_a_row) {
  using T = typename Op::Item;
  __shared__ T warp_tails[block_threads / warp_threads];
  __shared__ bool warp_ends[block_threads / warp_threads];
  const unsigned ends = __ballot_sync(whole_warp, ends_a_row);
  const int reach = lane() - max(31 - __clz(ends & (whole_warp >> (31 - lane()))), 0);
#pragma unroll
  for (int distance = 1; distance < warp_threads; distance *= 2) {
    const T below = from_below(tail, distance);
    if (distance <= reach) tail = Op{}(below, tail);
  }
  if (lane() == warp_threads - 1) {
    warp_tails[warp_in_block()] = tail;
    warp_ends[warp_in_block()] = ends != 0;
  }
  __syncthreads();

  T carry = from_below(tail, 1);
  if (lane() == 0) carry = Op::identity();
  bool open = (ends & ((1U << lane()) - 1)) == 0;
  for (int warp = warp_in_block() - 1; open && warp >= 0; --warp) {
    carry = Op{}(warp_tails[warp], carry);
    open = !warp_ends[warp];
  }
  return carry;
}

/// Loads one component of the elements from `own` onwards, with the identity outside [begin, end).
template <class Op>
__device__ void load_run(const Args<Op>& args, int component, std::int64_t own, std::int64_t begin,
                         std::int64_t end, Pack<typename Op::Item> (&packs)[batch_packs]) {
  using T = typename Op::Item;
  constexpr int width = Pack<T>::size;
  const bool plain = args.components == 1 && is_pack_aligned(args.values.data());
#pragma unroll
  for (int k = 0; k < batch_packs; ++k) {
    const std::int64_t first = own + k * width;
    if (plain && first >= begin && first + width <= end) {
      packs[k] = *reinterpret_cast<const Pack<T>*>(&args.values[first]);
      continue;
    }
#pragma unroll
    for (int i = 0; i < width; ++i) {
      const bool inside = first + i >= begin && first + i < end;
      packs[k].items[i] =
          inside ? args.values[(first + i) * args.components + component] : Op::identity();
    }
  }
}

template <class T>
inline constexpr int tile_blocks = resident_threads / block_threads*(sizeof(T) == 4 ? 4 : 3) / 4;

/// Results are staged in shared memory, because short rows would otherwise store only a few per
/// sector.
template <class Op>
__global__ void __launch_bounds__(block_threads, tile_blocks<typename Op::Item>)
    reduce_even_tiles(Segments<Op> segments) {
  using T = typename Op::Item;
  T* const staged = assay::cuda::dynamic_shared<T>();
  const Args<Op>& args = segments.args;
  const int component = blockIdx.x % args.components;
  const std::int64_t begin = std::int64_t{blockIdx.x / args.components} * window<T>;
  const std::int64_t end = min(begin + window<T>, args.elements());
  Pack<T> packs[batch_packs];
  load_run(args, component, begin + threadIdx.x * batch_size<T>, begin, end, packs);

  const auto n = static_cast<unsigned>(args.n);
  const std::int64_t first_row = begin / n;
  const auto lead = static_cast<unsigned>(begin - first_row * n);
  const unsigned place = lead + threadIdx.x * batch_size<T>;
  const unsigned own_row = place / n;
  unsigned row = own_row;
  unsigned last = (row + 1) * n - place - 1;
  T total = Op::identity();
#pragma unroll
  for (int i = 0; i < batch_size<T>; ++i) {
    total = Op{}(total, packs[i / Pack<T>::size].items[i % Pack<T>::size]);
    if (i != last) continue;
    staged[row++] = total;
    total = Op::identity();
    last += n;
  }

  const bool ends_a_row = row != own_row;
  const T carry = carried_in<Op>(total, ends_a_row);
  if (ends_a_row) staged[own_row] = Op{}(carry, staged[own_row]);
  if (threadIdx.x == block_threads - 1)
    segments.unfinished[blockIdx.x] = ends_a_row ? total : Op{}(carry, total);
  __syncthreads();
  const unsigned row_count = (lead + static_cast<unsigned>(end - begin)) / n;
  for (unsigned i = threadIdx.x; i < row_count; i += block_threads) {
    args.result[(first_row + i) * args.components + component] = staged[i];
  }
}

/// Each thread completes the first row that ends in a tile. Its warp helps if that row spans many
/// tiles.
template <class Op>
__global__ void finish_rows(Segments<Op> segments) {
  using T = typename Op::Item;
  const int components = segments.args.components;
  const std::int64_t own = assay::cuda::thread_in_grid();
  const std::int64_t tile = own / components;
  const std::int64_t row = tile < segments.tiles ? segments.first_row(tile) : 0;
  const bool ends_a_row = tile < segments.tiles && segments.first_row(tile + 1) > row;
  const std::int64_t earlier = ends_a_row ? segments.earlier_tiles(tile, row) : 0;

  T total = Op::identity();
  for (int back = 1; earlier <= warp_threads && back <= earlier; ++back) {
    total = Op{}(total, segments.unfinished[own - back * components]);
  }
  for (unsigned needy = __ballot_sync(whole_warp, earlier > warp_threads); needy != 0;
       needy &= needy - 1) {
    const int helped = __ffs(needy) - 1;
    const std::int64_t count = from_lane(earlier, helped);
    T part = Op::identity();
#pragma unroll 8
    for (std::int64_t back = 1 + lane(); back <= count; back += warp_threads) {
      part = Op{}(part, segments.unfinished[own - lane() + helped - back * components]);
    }
    part = from_lane(warp_reduce(part, Op{}), 0);
    if (lane() == helped) total = part;
  }
  if (earlier == 0) return;
  T& result = segments.args.result[row * components + own % components];
  result = Op{}(total, result);
}

}  // namespace reduce
