// Counts eigenvalues at points chosen by a fit. The kernels are in common/fit_rounds.cuh.
#include "common/fit_rounds.cuh"

namespace bisection {
namespace {

struct RootFit {
  static constexpr assay::About about{
      .idea = "shared Sturm counts at points chosen by a fit to the determinant",
      .deterministic = true};
  static constexpr assay::Option options[] = {fit::probes_option};

  template <class T>
  static fit::Plan<T> reserve(const Args<T>& args, assay::Context& context) {
    return {args, context};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    fit::run(reserve(args, context), assay::cuda::Stream(context.stream));
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::RootFit)
