// Plain bisection with one thread per eigenvalue: common/sections.cuh with one lane.
#include "common/sections.cuh"

namespace bisection {
namespace {

struct PerIndex {
  static constexpr assay::About about{
      .idea = "one thread per eigenvalue bisects the whole spectrum", .deterministic = true};

  template <class T>
  static Framed<T> reserve(const Args<T>& args, assay::Context& context) {
    return {args, context.workspace};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    run_sections(reserve(args, context), 1, assay::cuda::Stream(context.stream));
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::PerIndex)
