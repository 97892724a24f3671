// Multisection (Volkov and Demmel, LAPACK Working Note 197): lanes that would be idle count at more
// points of each interval. That takes more total work but fewer sequential sweeps. See
// common/sections.cuh.
#include "common/sections.cuh"

#include <bit>

namespace bisection {
namespace {

struct Multisection {
  static constexpr assay::About about{
      .idea = "several lanes subdivide each eigenvalue's interval at once", .deterministic = true};
  static constexpr assay::Option options[] = {
      {"lanes", 0, 0, warp_threads,
       "lanes per eigenvalue, rounded down to a power of two; 0 fills the GPU"}};

  template <class T>
  static Framed<T> reserve(const Args<T>& args, assay::Context& context) {
    return {args, context.workspace};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    std::int64_t lanes = context.option("lanes");
    if (lanes == 0) {
      const std::int64_t threads = 256 * assay::cuda::attribute(cudaDevAttrMultiProcessorCount);
      lanes = clamped<std::int64_t>(threads / args.values.size(), 2, warp_threads);
    }
    run_sections(reserve(args, context), static_cast<int>(std::bit_floor<std::uint64_t>(lanes)),
                 assay::cuda::Stream(context.stream));
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::Multisection)
