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
      .deterministic = true};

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
    if (args.rows == args.cols) return transpose_square(args.matrix.data(), args.rows, stream);
    const BandPlan plan(args.height, args.width, sizeof(T));
    transpose_by_bands(plan, args.matrix.data(),
                       context.workspace.take<std::byte>(plan.workspace_bytes()).data(), stream);
  }
};

}  // namespace
}  // namespace transpose
ASSAY_VARIANT(assay::Transpose, transpose::TwoPass)
