// Three launches and 3n of traffic: reduce each tile, scan the totals, then scan each tile from its
// carry.
#include "common/tile_totals.cuh"

namespace scan {
namespace {

/// The scanned tile is not stored, so the compiler keeps only what the total needs.
template <class Args>
__global__ void __launch_bounds__(block_threads)
    total_tiles(Args args, typename Args::Item* totals) {
  scan_alone(args, totals);
}

template <class Args>
__global__ void __launch_bounds__(block_threads)
    scan_tiles(Args args, const typename Args::Item* carries) {
  SmallTile<typename Args::Op> tile(args.source, args.n, blockIdx.x);
  const auto carry = carries[blockIdx.x];
  tile.scan(args.exclusive, [&](auto /*total*/) { return carry; });
  tile.store(args.sink);
}

struct ReduceThenScan : WithTileTotals {
  static constexpr assay::About about{
      .idea = "reduces each tile, then scans it from its carry (3n traffic)",
      .deterministic = true};

  template <class Args>
  static void run(const Args& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const auto totals = reserve(args, context);
    stream.launch(total_tiles<Args>, {totals.size(), block_threads}, args, totals.data());
    stream.launch(scan_totals<typename Args::Op>, {1, block_threads}, totals, args.initial);
    stream.launch(scan_tiles<Args>, {totals.size(), block_threads}, args, totals.data());
  }
};

}  // namespace
}  // namespace scan
ASSAY_VARIANT(assay::Scan, scan::ReduceThenScan)
