// Divide and conquer on a GPU, with a thread per row at each step: see divide/merges.hpp.
//
// Work    Eleven barriers per level. A live pole costs about seven passes over the merge's others.
// Bytes   Workspace: about 100 bytes per row.
// Limits  It finds every eigenvalue, whatever is wanted. Where nothing deflates, as in Toeplitz and
//         Clement matrices, its work is quadratic.
#include "common/device_frame.cuh"
#include "common/whole_spectrum.hpp"
#include "divide/grid.cuh"

namespace bisection {
namespace {

template <class T>
struct Plan {
  Plan(const Args<T>& args, assay::Context& context)
      : framed(args, context.workspace),
        level(args, framed.frames, context.workspace),
        grid(level.rows, context.workspace) {}

  Framed<T> framed;
  divide::Level<T> level;
  divide::Grid grid;
};

struct Divide {
  static constexpr assay::About about{
      .idea = "divide and conquer that keeps two rows of the eigenvectors", .deterministic = true};

  template <class T>
  static void supports(const Args<T>& args, assay::Context& /*context*/) {
    require_many_wanted(args);
  }

  template <class T>
  static Plan<T> reserve(const Args<T>& args, assay::Context& context) {
    return {args, context};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const Plan<T> plan = reserve(args, context);
    set_up(plan.framed, stream);
    stream.launch(divide::solve_on_grid<divide::Level<T>>, plan.grid.shape(), plan.level,
                  plan.grid);
    refine(plan.framed, stream);
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::Divide)
