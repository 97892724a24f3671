// global_atomic, less one point.
#include "spread/common/point_atomics.cuh"

namespace {

using namespace spread;

struct LosesAPoint {
  static constexpr assay::About about{.idea = "leaves out one point"};
  static constexpr assay::Option options[] = {
      {"point", 0, 0, 1LL << 40, "which, modulo the count"}};

  static Span<Complex<float>> reserve(const Args<float>& args, Context& context) {
    return context.workspace.take<Complex<float>>(args.count);
  }

  static void run(Args<float> args, Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const Span<Complex<float>> copy = reserve(args, context);
    stream.copy(copy, args.strengths.data());
    if (args.count > 0) stream.zero(Span(&copy[context.option("point") % args.count], 1));
    args.strengths = {copy.data(), copy.size()};
    spread_with_atomics(args, nullptr, stream);
  }
};

}  // namespace
ASSAY_VARIANT(assay::Spread, LosesAPoint)
