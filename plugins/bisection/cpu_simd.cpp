// The search of root_fit on the CPU: see common/vector_search.hpp.
#include "common/vector_search.hpp"

namespace bisection {
namespace {

struct CpuSimd {
  static constexpr assay::About about{
      .idea = "root_fit's search on CPU threads, one probe per vector lane", .deterministic = true};
  static constexpr assay::Option options[] = {assay::cpu::vector_bits_option};

  template <class T>
  static VectorSearch<T> reserve(const Args<T>& args, assay::Context& context) {
    return {args, context};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    reserve(args, context).solve(args);
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::CpuSimd)
