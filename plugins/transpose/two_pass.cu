// One pass for a square, and under two for any other shape (common/bands.hpp).
#include "common/band_kernels.cuh"
#include "common/square_kernel.cuh"

#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

namespace transpose {
namespace {

struct TwoPass {
  static constexpr assay::About about{
      .idea = "fills the result band by band, moving aside data that is still needed",
      .deterministic = true,
      .extensions = assay::Transpose::batch};

  template <class T>
  static void supports(const assay::Transpose::Args<T>& args, assay::Context& /*context*/) {
    decline_batch_of_small(args);
  }

  template <class T>
  static void reserve(const assay::Transpose::Args<T>& args, assay::Context& context) {
    if (args.moves() && args.rows != args.cols)
      context.workspace.take<std::byte>(
          BandPlan(args.height, args.width, sizeof(T)).workspace_bytes());
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    if (!args.moves()) return;
    if (args.rows == args.cols) {
      for (std::int64_t i = 0; i < args.batch; ++i)
        transpose_square(args.one(i).matrix.data(), args.rows, stream);
      return;
    }
    const BandPlan plan(args.height, args.width, sizeof(T), usable_tile_packs());
    std::byte* const workspace = context.workspace.take<std::byte>(plan.workspace_bytes()).data();
    for (std::int64_t i = 0; i < args.batch; ++i)
      transpose_by_bands(plan, args.one(i).matrix.data(), workspace, stream);
  }
};

}  // namespace
}  // namespace transpose
ASSAY_VARIANT(assay::Transpose, transpose::TwoPass)
