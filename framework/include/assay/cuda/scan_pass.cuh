// The kernel of a single-pass scan: each block scans a tile, and gets the earlier tiles' prefix
// from mailboxes.
//
// Idea    `Carry` defines how the prefix is found. A waiting block holds its tile and loads
//         nothing, so each block first prefetches a later tile to L2. On an H100 that accounts for
//         a seventh of the speed.
// Bytes   2n. Workspace: one mailbox per tile of 80 KB, or of 32 KB in a short scan.
// Limits  The prefetch needs compute capability 9.0, and an input aligned to 16 bytes.
#pragma once

#include <assay/cuda/mailbox.cuh>
#include <assay/cuda/scan_tile.cuh>

namespace assay::cuda::scanning {

// These were tuned on an H100 over tiles of 32 to 80 KB, windows of 32 to 128 mailboxes, and
// prefetch distances of 0 to 13 MB. Prefetching 13 MB ahead is slower than not prefetching.
template <class Item>
inline constexpr int large_rows = sizeof(Item) < 4 ? 4 : ceil_div<int>(320, sizeof(Pack<Item>));
template <class Item>
inline constexpr int small_rows = ceil_div<int>(2 * large_rows<Item>, 5);
inline constexpr int boxes_a_lane = 2;
inline constexpr int window = boxes_a_lane * warp_threads;
inline constexpr double share_of_l2_ahead = 0.16;

/// Small tiles finish a short scan sooner, because more multiprocessors share it.
template <class Op>
inline constexpr std::int64_t most_in_small_tiles = (96 << 20) / sizeof(typename Op::Item);

/// Calls `visit` with the tile's packs per thread, as a constant.
template <class Op, class Visit>
auto with_tile_rows(std::int64_t n, Visit visit) {
  using Item = typename Op::Item;
  if (n <= most_in_small_tiles<Op>) return visit(std::integral_constant<int, small_rows<Item>>{});
  return visit(std::integral_constant<int, large_rows<Item>>{});
}

/// Returns the workspace for a scan of n items, which also does for any shorter one.
template <class Op>
std::size_t bytes_up_to(std::int64_t n, std::size_t box_bytes, int bits_an_item) {
  const auto bytes = [&](std::int64_t items) {
    return with_tile_rows<Op>(items, [&](auto rows) {
      using Own = Tile<Op, decltype(rows)::value>;
      return Own::count(items) * (box_bytes + Own::size / 8 * bits_an_item);
    });
  };
  return std::max(bytes(n), bytes(std::min(n, most_in_small_tiles<Op>)));
}

inline int tiles_ahead(int tile_bytes) {
  return static_cast<int>(share_of_l2_ahead * attribute(cudaDevAttrL2CacheSize) / tile_bytes);
}

/// Every 64th tile is an anchor and posts its inclusive prefix. The others post their
/// own totals. A tile always combines the last anchor with the totals after it, so the tree is
/// fixed and floats give the same bits on every run. The anchors form a serial chain, with one
/// round trip to L2 per 5 MB.
struct FromAnchor {
  template <class Op, class Item>
  __device__ static Item find(const Op& op, Mailbox<Item>* boxes, int tile, Item total,
                              Item initial) {
    const bool is_anchor = tile % window == window - 1;
    if (!is_anchor && lane() == 0) boxes[tile].post(total, 1);

    const int first = tile / window * window - 1 + lane() * boxes_a_lane;
    Item items[boxes_a_lane];
    bool missing[boxes_a_lane];
#pragma unroll
    for (int k = 0; k < boxes_a_lane; ++k) {
      items[k] = first + k < 0 ? initial : op.identity();
      missing[k] = first + k >= 0 && first + k < tile;
    }
    for (bool waiting = true; __any_sync(whole_warp, waiting);) {
      waiting = false;
#pragma unroll
      for (int k = 0; k < boxes_a_lane; ++k) {
        if (missing[k]) missing[k] = boxes[first + k].peek(items[k]) == Mailbox<Item>::empty;
        waiting |= missing[k];
      }
    }

    Item carry = items[0];
#pragma unroll
    for (int k = 1; k < boxes_a_lane; ++k) carry = op(carry, items[k]);
    carry = warp_reduce(carry, op);
    if (is_anchor && lane() == 0) boxes[tile].post(op(carry, total), 1);
    return carry;
  }
};

/// A cluster's blocks have a barrier, so they can empty their own mailboxes. That saves a short
/// scan a launch.
template <class Kernel>
bool fits_a_cluster(Kernel kernel, std::int64_t tiles) {
  if (tiles < 2 || tiles > 8) return false;
  cudaFuncAttributes compiled{};
  check(cudaFuncGetAttributes(&compiled, kernel));
  return compiled.ptxVersion >= 90 && attribute(cudaDevAttrClusterLaunch) != 0;
}

template <class Item>
__device__ void empty_if_in_cluster([[maybe_unused]] Mailbox<Item>* boxes) {
#if __CUDA_ARCH__ >= 900
  if (__clusterSizeInBlocks() == 1) return;
  if (threadIdx.x == 0) boxes[blockIdx.x].post({}, Mailbox<Item>::empty);
  __cluster_barrier_arrive();
  __cluster_barrier_wait();
#endif
}

/// `Job` has n, exclusive, initial, source and sink, as the Args of scan's contract do.
template <class Carry, int Rows, class Job, class Op>
__global__ void __launch_bounds__(block_threads, 2)
    scan_in_one_pass(Job job, Mailbox<typename Op::Item>* boxes, int ahead, Op op) {
  Tile<Op, Rows> tile(job.source, job.n, blockIdx.x, op);
  tile.prefetch(job.source, job.n, std::int64_t{blockIdx.x} + ahead);
  if constexpr (Rows == small_rows<typename Op::Item>) empty_if_in_cluster(boxes);
  tile.scan(job.exclusive,
            [&](auto total) { return Carry::find(op, boxes, blockIdx.x, total, job.initial); });
  tile.store(job.sink);
}

template <class Op>
std::size_t pass_bytes(std::int64_t n) {
  return bytes_up_to<Op>(n, sizeof(Mailbox<typename Op::Item>), 0);
}

template <class Carry, class Job, class Op>
void enqueue_pass(const Job& job, const Op& op, void* workspace, Stream stream) {
  with_tile_rows<Op>(job.n, [&](auto rows) {
    using Own = Tile<Op, decltype(rows)::value>;
    const Span boxes(static_cast<Mailbox<typename Op::Item>*>(workspace), Own::count(job.n));
    const auto kernel = scan_in_one_pass<Carry, decltype(rows)::value, Job, Op>;
    const bool one_cluster = fits_a_cluster(kernel, boxes.size());
    if (boxes.size() > 1 && !one_cluster) stream.zero(boxes);  // The first tile reads none.
    stream.launch(kernel,
                  {.blocks = boxes.size(), .threads = block_threads, .one_cluster = one_cluster},
                  job, boxes.data(), tiles_ahead(Own::bytes), op);
  });
}

}  // namespace assay::cuda::scanning
