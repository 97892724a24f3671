// Divide and conquer where it deflates, and root_fit's search where it does not.
//
// Idea    See divide/attempt.hpp. The device hands a matrix over, and the host never waits to hear
//         which method finished it. A small problem goes straight to the search.
// Work    That of the one that finishes, and a few percent for choosing. If that is misled, it
//         gives up after six levels of merges or more.
// Bytes   Workspace: that of both, for a large problem.
#include "common/fit_rounds.cuh"
#include "divide/attempt.hpp"
#include "divide/grid.cuh"

#include <optional>

namespace bisection {
namespace {

template <class T>
struct Plan {
  Plan(const Args<T>& args, assay::Context& context) : search(args, context) {
    if (!divide::Attempt<T>::may_be_worth_trying(args, divide::gpu_costs)) return;
    attempt.emplace(args, search.framed.frames, divide::gpu_costs, context.workspace);
    grid.emplace(args.n * args.batch, context.workspace);
  }

  fit::Plan<T> search;
  std::optional<divide::Attempt<T>> attempt;
  std::optional<divide::Grid> grid;
};

struct DivideOrFit {
  static constexpr assay::About about{
      .idea = "divides a large matrix while it deflates, and otherwise searches as root_fit does",
      .deterministic = true};
  static constexpr assay::Option options[] = {fit::probes_option};

  template <class T>
  static Plan<T> reserve(const Args<T>& args, assay::Context& context) {
    return {args, context};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const Plan<T> plan = reserve(args, context);
    if (!plan.attempt) return fit::run(plan.search, stream);
    set_up(plan.search.framed, stream);
    stream.launch(divide::solve_on_grid<divide::Attempt<T>>, plan.grid->shape(), *plan.attempt,
                  *plan.grid);
    fit::Plan<T> rest = plan.search;
    rest.framed.frames = plan.attempt->rest();
    fit::search(rest, stream);
    refine(plan.search.framed, stream);
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::DivideOrFit)
