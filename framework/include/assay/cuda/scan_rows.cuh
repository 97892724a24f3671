// The kernel of a segmented scan, in which each row starts again from the initial value.
//
// Idea    The pass of scan_pass.cuh. A row's first item is its head. A thread keeps its items'
//         heads as bits, and a ballot tells each lane how far back its row reaches, so flags travel
//         with values only between warps and tiles. Equal rows compute their heads. For ragged
//         rows, a launch first marks them in a bitmap, which costs the same for any mix of lengths.
// Bytes   2n, and the offsets. Workspace: one mailbox per tile, and for ragged rows a bit per item.
#pragma once

#include <assay/cuda/scan_pass.cuh>

namespace assay::cuda::scanning {

/// Combines runs of items. A run that holds a head forgets what came before it.
template <class Op>
struct Restarting {
  struct Item {
    typename Op::Item value;
    int has_head;
  };

  __device__ Item identity() const { return {op.identity(), 0}; }
  __device__ Item operator()(const Item& a, const Item& b) const {
    return b.has_head != 0 ? b : Item{op(a.value, b.value), a.has_head};
  }

  Op op;
};

/// Where the rows start.
struct Heads {
  /// Calls `take(k, bits)` with the heads of `Count` packs of `Width` items, the first at item
  /// `first` and each a warp's worth after the last. The bitmap covers whole tiles.
  template <int Count, int Width, class Take>
  __device__ void read(std::int64_t first, Take take) const {
    constexpr int stride = warp_threads * Width;
    constexpr unsigned all = (1U << Width) - 1;
    if (bitmap != nullptr) {
#pragma unroll
      for (int k = 0; k < Count; ++k) take(k, bitmap[first / 32 + k * Width] >> first % 32 & all);
      return;
    }
    // A row that is longer than `far` has at most one head here, so its length need not be exact.
    constexpr std::int64_t far = 1 << 30;
    const auto period = static_cast<int>(min(length, far));
    const int step = stride % period;
    auto distance = static_cast<int>(min(length - 1 - (first + length - 1) % length, far));
    unsigned pattern = 0;
    for (int i = 0; i < Width; i += period) pattern |= 1U << i;
#pragma unroll
    for (int k = 0; k < Count; ++k) {
      take(k, distance < Width ? pattern << distance & all : 0);
      distance += distance < step ? period - step : -step;
    }
  }

  std::int64_t length;     ///< That of equal rows.
  const unsigned* bitmap;  ///< For ragged rows, or null.
};

template <class Op, int Rows>
class TileOfRows : public Tile<Op, Rows> {
  using Base = Tile<Op, Rows>;
  using Base::op_;
  using Base::width;

 public:
  using Item = typename Op::Item;
  using Base::Base;

  /// As Tile::scan, but `carry_for` takes and returns items of Restarting<Op>.
  template <class CarryFor>
  __device__ void scan(bool exclusive, const Heads& heads, const Item& initial,
                       CarryFor carry_for) {
    unsigned bits[(Rows * width + 31) / 32] = {};
    heads.read<Rows, width>(this->first_, [&](int row, unsigned own) {
      bits[row * width / 32] |= own << row * width % 32;
    });

    Item total = op_.identity();
    int before_head = Base::size;  // This thread's items at lower offsets precede the warp's heads.
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      const unsigned own = bits[row * width / 32] >> row * width % 32 & ((1U << width) - 1);
      const unsigned lanes = __ballot_sync(whole_warp, own != 0);
      if (lanes != 0 && before_head == Base::size) {
        const int first = __ffs(lanes) - 1;
        before_head = (row * warp_threads + first - lane()) * width +
                      __ffs(__shfl_sync(whole_warp, own, first)) - 1;
      }
      scan_row(this->rows_[row], own, lanes, exclusive, initial, total);
    }

    const auto carry =
        carry_of_warp(Restarting<Op>{op_}, {total, before_head != Base::size}, carry_for);
    this->each([&](Item& item, int offset) {
      if (offset < before_head) item = op_(carry.value, item);
    });
  }

 private:
  /// Scans one pack per lane. `own` has the pack's heads, and `lanes` the lanes that have any.
  __device__ void scan_row(Pack<Item>& pack, unsigned own, unsigned lanes, bool exclusive,
                           const Item& initial, Item& total) const {
    Item through = op_.identity();
#pragma unroll
    for (int i = 0; i < width; ++i)
      through = op_((own >> i & 1) != 0 ? initial : through, pack.items[i]);
    const int nearest = 31 - __clz(lanes & whole_warp >> (warp_threads - 1 - lane()));
    const int reach = lane() - max(nearest, 0);
#pragma unroll
    for (int distance = 1; distance < warp_threads; distance *= 2) {
      const Item below = from_below(through, distance);
      if (distance <= reach) through = op_(below, through);
    }
    if (nearest < 0) through = op_(total, through);

    Item running = from_below(through, 1);
    if (lane() == 0) running = total;
    total = from_lane(through, warp_threads - 1);
#pragma unroll
    for (int i = 0; i < width; ++i) {
      if ((own >> i & 1) != 0) running = initial;
      const Item next = op_(running, pack.items[i]);
      pack.items[i] = exclusive ? running : next;
      running = next;
    }
  }
};

/// Offsets outside the array mark nothing, so any offsets are safe.
template <class Offset>
__global__ void mark_heads(const Offset* offsets, std::int64_t rows, std::int64_t n,
                           unsigned* bitmap) {
  for (auto row : grid_stride(rows)) {
    const auto head = static_cast<std::int64_t>(offsets[row]);
    if (head >= 0 && head < n && head != static_cast<std::int64_t>(offsets[row + 1]))
      atomicOr(bitmap + head / 32, 1U << head % 32);
  }
}

template <class Op>
using RowBox = Mailbox<typename Restarting<Op>::Item>;

template <int Rows, class Job, class Op>
__global__ void __launch_bounds__(block_threads, 2)
    scan_rows_in_one_pass(Job job, Heads heads, RowBox<Op>* boxes, int ahead, Op op) {
  TileOfRows<Op, Rows> tile(job.source, job.n, blockIdx.x, op);
  tile.prefetch(job.source, job.n, std::int64_t{blockIdx.x} + ahead);
  tile.scan(job.exclusive, heads, job.initial, [&](auto total) {
    return FromAnchor::find(Restarting<Op>{op}, boxes, blockIdx.x, total, {job.initial, 1});
  });
  tile.store(job.sink);
}

template <class Op>
std::size_t rows_bytes(std::int64_t n, bool ragged) {
  return bytes_up_to<Op>(n, sizeof(RowBox<Op>), ragged ? 1 : 0);
}

/// With null `offsets`, the rows are of equal length.
template <class Job, class Op, class Offset>
void enqueue_rows(const Job& job, const Op& op, std::int64_t rows, const Offset* offsets,
                  void* workspace, Stream stream) {
  if (job.n == 0) return;
  const bool ragged = offsets != nullptr;
  with_tile_rows<Op>(job.n, [&](auto packs) {
    using Own = Tile<Op, decltype(packs)::value>;
    const std::int64_t tiles = Own::count(job.n);
    auto* const boxes = static_cast<RowBox<Op>*>(workspace);
    auto* const bitmap = ragged ? reinterpret_cast<unsigned*>(boxes + tiles) : nullptr;
    if (ragged || tiles > 1)
      stream.zero(Span(static_cast<char*>(workspace),
                       static_cast<std::int64_t>(rows_bytes<Op>(job.n, ragged))));
    if (ragged)
      stream.launch(mark_heads<Offset>, thread_per_item(rows), offsets, rows, job.n, bitmap);
    stream.launch(scan_rows_in_one_pass<decltype(packs)::value, Job, Op>, {tiles, block_threads},
                  job, Heads{job.n / rows, bitmap}, boxes, tiles_ahead(Own::bytes), op);
  });
}

}  // namespace assay::cuda::scanning
