// One block's tile of a scan, held in registers. Each warp reads a contiguous part of it, in rows
// of 16 bytes per lane. The order of operations depends only on an item's position.
#pragma once

#include <assay/cuda/warp.cuh>

namespace assay::cuda::scanning {

inline constexpr int block_threads = 256;

/// Returns what precedes this warp's part of a tile, given that part's total. All lanes of the
/// first warp call `carry_for` with the tile's total, and lane 0's result precedes the tile.
template <class Op, class CarryFor>
__device__ typename Op::Item carry_of_warp(const Op& op, typename Op::Item own,
                                           CarryFor carry_for) {
  using Item = typename Op::Item;
  constexpr int warps = block_threads / warp_threads;
  __shared__ Item warp_items[warps];
  if (lane() == 0) warp_items[warp_in_block()] = own;
  __syncthreads();

  if (warp_in_block() == 0) {
    const Item through = warp_scan(lane() < warps ? warp_items[lane()] : op.identity(), op);
    const Item before = from_below(through, 1);
    const Item carry = from_lane(carry_for(from_lane(through, warps - 1)), 0);
    if (lane() < warps) warp_items[lane()] = lane() == 0 ? carry : op(carry, before);
  }
  __syncthreads();
  return warp_items[warp_in_block()];
}

template <class Op, int Rows>
class Tile {
 public:
  using Item = typename Op::Item;
  static constexpr int bytes = block_threads * Rows * sizeof(Pack<Item>);
  static constexpr int size = bytes / sizeof(Item);

  __host__ __device__ static std::int64_t count(std::int64_t n) {
    return ceil_div<std::int64_t>(n, size);
  }

  /// Loads tile `index` of n items, padded with the identity.
  template <class Source>
  __device__ Tile(const Source& source, std::int64_t n, std::int64_t index, const Op& op = {})
      : op_(op),
        first_(index * size + (warp_in_block() * Rows * warp_threads + lane()) * width),
        left_(static_cast<int>(min(n - first_, std::int64_t{size}))),
        whole_((index + 1) * size <= n) {
    if constexpr (requires { source.data; }) {
      if (whole_ && is_pack_aligned(source.data)) {
        const auto* packs = reinterpret_cast<const Pack<Item>*>(source.data + first_);
#pragma unroll
        for (int row = 0; row < Rows; ++row) rows_[row] = packs[row * warp_threads];
        return;
      }
    }
    each([&](Item& item, int offset) {
      item = offset < left_ ? source(first_ + offset) : op_.identity();
    });
  }

  /// Prefetches a later tile to L2 with the copy engine, so that memory stays busy while blocks
  /// wait.
  template <class Source>
  __device__ static void prefetch([[maybe_unused]] const Source& source,
                                  [[maybe_unused]] std::int64_t n,
                                  [[maybe_unused]] std::int64_t index) {
#if __CUDA_ARCH__ >= 900
    if constexpr (requires { source.data; }) {
      if (threadIdx.x != 0 || (index + 1) * size > n || !is_pack_aligned(source.data)) return;
      asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(source.data + index * size),
                   "n"(bytes));
    }
#endif
  }

  /// Scans the tile, and applies the prefix that `carry_for(total)` returns.
  template <class CarryFor>
  __device__ void scan(bool exclusive, CarryFor carry_for) {
    prepend(carry_of_warp(op_, scan_within_warp(exclusive), carry_for));
  }

  __device__ void prepend(Item carry) {
    each([&](Item& item, int /*offset*/) { item = op_(carry, item); });
  }

  template <class Sink>
  __device__ void store(const Sink& sink) {
    if constexpr (requires { sink.data; }) {
      if (whole_ && is_pack_aligned(sink.data)) {
        auto* packs = reinterpret_cast<Pack<Item>*>(sink.data + first_);
#pragma unroll
        for (int row = 0; row < Rows; ++row) packs[row * warp_threads] = rows_[row];
        return;
      }
    }
    auto write = sink.writer();
    each([&](Item& item, int offset) {
      if (offset < left_) write(first_ + offset, item);
    });
  }

 protected:
  static constexpr int width = Pack<Item>::size;

  template <class Visit>
  __device__ void each(Visit visit) {
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
#pragma unroll
      for (int i = 0; i < width; ++i) visit(rows_[row].items[i], row * warp_threads * width + i);
    }
  }

  /// Returns the warp's total.
  __device__ Item scan_within_warp(bool exclusive) {
    const Op& op = op_;
    Item total = op.identity();
#pragma unroll
    for (Pack<Item>& row : rows_) {
      Item own = row.items[0];
#pragma unroll
      for (int i = 1; i < width; ++i) own = op(own, row.items[i]);
      const Item through = op(total, warp_scan(own, op));
      Item running = from_below(through, 1);
      if (lane() == 0) running = total;
      total = from_lane(through, warp_threads - 1);
#pragma unroll
      for (Item& item : row.items) {
        const Item next = op(running, item);
        item = exclusive ? running : next;
        running = next;
      }
    }
    return total;
  }

  Op op_;
  Pack<Item> rows_[Rows];
  std::int64_t first_;  ///< This thread's first item.
  int left_;            ///< The items from `first_` to the end, capped at one tile.
  bool whole_;
};

}  // namespace assay::cuda::scanning
