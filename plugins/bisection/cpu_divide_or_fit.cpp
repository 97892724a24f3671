// Divide and conquer where it deflates, and cpu_simd's search where it does not: see
// divide/attempt.hpp. A small problem goes straight to the search.
#include "common/vector_search.hpp"
#include "divide/attempt.hpp"
#include "divide/threads.hpp"

#include <optional>

namespace bisection {
namespace {

template <class T>
struct Plan {
  Plan(const Args<T>& args, assay::Context& context) : search(args, context) {
    if (!divide::Attempt<T>::may_be_worth_trying(args, divide::cpu_costs)) return;
    whole = context.workspace.take<Frame<T>>(args.batch).data();
    attempt.emplace(args, whole, divide::cpu_costs, context.workspace);
  }

  VectorSearch<T> search;
  Frame<T>* whole = nullptr;
  std::optional<divide::Attempt<T>> attempt;
};

struct CpuDivideOrFit {
  static constexpr assay::About about{
      .idea = "divides a large matrix while it deflates, and otherwise searches as cpu_simd does",
      .deterministic = true};
  static constexpr assay::Option options[] = {assay::cpu::vector_bits_option};

  template <class T>
  static Plan<T> reserve(const Args<T>& args, assay::Context& context) {
    return {args, context};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    Plan<T> plan = reserve(args, context);
    if (!plan.attempt) return plan.search.solve(args);
    set_up_all(args, plan.whole);
    plan.attempt->solve(divide::Threads{});
    const Frame<T>* const rest = plan.attempt->rest();
    plan.search.run(args, [&](int index, Scaled<T>& matrix) {
      matrix.set_exponent(rest[index].exponent);
      return rest[index];
    });
    refine_all(args, plan.whole);
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::CpuDivideOrFit)
