// per_index, with one f64 value then moved by 64 epsilons of itself.
#include "bisection/common/sections.cuh"

namespace {

using namespace bisection;

__global__ void nudge(double* value) { *value *= 1 + 64 * epsilon<double>; }

struct OneIsOff {
  static constexpr assay::About about{.idea = "one value is a little off"};

  static Framed<double> reserve(const Args<double>& args, assay::Context& context) {
    return {args, context.workspace};
  }

  static void run(const Args<double>& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    run_sections(reserve(args, context), 1, stream);
    stream.launch(nudge, {1, 1}, args.values.data() + args.capacity() / 10);
  }
};

}  // namespace
ASSAY_VARIANT(assay::Bisection, OneIsOff)
