// Three launches and 4n of traffic: scan each tile independently, scan the totals, then apply each
// tile's carry to its outputs.
#include "common/tile_totals.cuh"

namespace scan {
namespace {

template <class Op>
using Args = assay::Scan::Args<Op>;

template <class Op>
__global__ void __launch_bounds__(block_threads)
    scan_tiles_alone(Args<Op> args, typename Op::Item* totals) {
  scan_alone(args, totals).store(args.sink);
}

template <class Op>
__global__ void __launch_bounds__(block_threads)
    propagate(Args<Op> args, const typename Op::Item* carries) {
  SmallTile<Op> tile(assay::Scan::ArraySource<typename Op::Item>{args.sink.data}, args.n,
                     blockIdx.x);
  tile.prepend(carries[blockIdx.x]);
  tile.store(args.sink);
}

struct ScanThenPropagate : WithTileTotals {
  static constexpr assay::About about{
      .idea = "scans each tile independently, then adds its carry (4n traffic)",
      .deterministic = true};

  template <class AnyArgs>
  static void supports(const AnyArgs& /*args*/, assay::Context& /*context*/) {
    if (!AnyArgs::in_memory)
      assay::unsupported("reads its output back, which a checking sink does not keep");
  }

  template <class AnyArgs>
  static void run([[maybe_unused]] const AnyArgs& args, [[maybe_unused]] assay::Context& context) {
    if constexpr (AnyArgs::in_memory) {
      using Op = typename AnyArgs::Op;
      const assay::cuda::Stream stream(context.stream);
      const auto totals = reserve(args, context);
      stream.launch(scan_tiles_alone<Op>, {totals.size(), block_threads}, args, totals.data());
      stream.launch(scan_totals<Op>, {1, block_threads}, totals, args.initial);
      stream.launch(propagate<Op>, {totals.size(), block_threads}, args, totals.data());
    }
  }
};

}  // namespace
}  // namespace scan
ASSAY_VARIANT(assay::Scan, scan::ScanThenPropagate)
