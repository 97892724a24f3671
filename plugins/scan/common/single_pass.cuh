// A single-pass scan: each block scans a tile, and gets the earlier tiles' prefix from mailboxes.
//
// Idea    `Carry` defines how the prefix is found. A waiting block holds its tile and loads
//         nothing, so each block first prefetches a later tile to L2. On an H100 that accounts for
//         a seventh of the speed.
// Bytes   2n. Workspace: one mailbox per 80 KB tile.
// Limits  The prefetch needs compute capability 9.0, and an input aligned to 16 bytes.
#pragma once

#include "../../common/mailbox.cuh"
#include "tile.cuh"

namespace scan {

// These were tuned on an H100 over tiles of 32 to 80 KB, windows of 32 to 128 mailboxes, and
// prefetch distances of 0 to 13 MB. Prefetching 13 MB ahead is slower than not prefetching.
template <class Op>
using LargeTile = Tile<Op, 20>;
inline constexpr int boxes_a_lane = 2;
inline constexpr int window = boxes_a_lane * warp_threads;
inline constexpr double share_of_l2_ahead = 0.16;

template <class Carry, class Args>
__global__ void __launch_bounds__(block_threads, 2)
    scan_in_one_pass(Args args, Mailbox<typename Args::Item>* boxes, int tiles_ahead) {
  using Op = typename Args::Op;
  LargeTile<Op> tile(args.source, args.n, blockIdx.x);
  tile.prefetch(args.source, args.n, std::int64_t{blockIdx.x} + tiles_ahead);
  tile.scan(args.exclusive, [&](auto total) {
    return Carry::template find<Op>(boxes, blockIdx.x, total, args.initial);
  });
  tile.store(args.sink);
}

template <class Carry>
struct SinglePass {
  template <class Args>
  static auto reserve(const Args& args, assay::Context& context) {
    return context.workspace.take<Mailbox<typename Args::Item>>(
        LargeTile<typename Args::Op>::count(args.n));
  }

  template <class Args>
  static void run(const Args& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const auto boxes = reserve(args, context);
    const double bytes_ahead = share_of_l2_ahead * assay::cuda::attribute(cudaDevAttrL2CacheSize);
    stream.zero(boxes);
    stream.launch(scan_in_one_pass<Carry, Args>, {boxes.size(), block_threads}, args, boxes.data(),
                  static_cast<int>(bytes_ahead / LargeTile<typename Args::Op>::bytes));
  }
};

}  // namespace scan
