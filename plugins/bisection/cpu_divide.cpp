// Divide and conquer on CPU threads: see divide/merges.hpp.
#include "common/host_frame.hpp"
#include "common/whole_spectrum.hpp"
#include "divide/merges.hpp"
#include "divide/threads.hpp"

namespace bisection {
namespace {

struct CpuDivide {
  static constexpr assay::About about{
      .idea = "divide and conquer that keeps two rows of the eigenvectors", .deterministic = true};

  template <class T>
  static void supports(const Args<T>& args, assay::Context& /*context*/) {
    require_many_wanted(args);
  }

  template <class T>
  static std::pair<Frame<T>*, divide::Level<T>> reserve(const Args<T>& args,
                                                        assay::Context& context) {
    Frame<T>* frames = context.workspace.take<Frame<T>>(args.batch).data();
    return {frames, {args, frames, context.workspace}};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    auto taken = reserve(args, context);
    set_up_all(args, taken.first);
    taken.second.solve(divide::Threads{});
    refine_all(args, taken.first);
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::CpuDivide)
