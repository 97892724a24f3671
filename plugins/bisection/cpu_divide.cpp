// Divide and conquer on CPU threads: see divide/merges.hpp.
#include "common/host_frame.hpp"
#include "common/refine.hpp"
#include "common/whole_spectrum.hpp"
#include "divide/merges.hpp"

#include <numeric>

namespace bisection {
namespace {

struct Threads {
  template <class Step>
  void for_each(int count, const Step& step) const {
#pragma omp parallel for schedule(dynamic, 256) firstprivate(step) if (count > 512)
    for (int i = 0; i < count; ++i) step(i);
  }

  /// The last value is only written.
  static void exclusive_sum(int* values, int count) {
    values[count - 1] = 0;
    std::exclusive_scan(values, values + count, values, 0);
  }
};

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
    const auto taken = reserve(args, context);
    const divide::Level<T>& level = taken.second;
    for (int index = 0; index < args.batch; ++index) {
      Scaled<T> matrix(args, index);
      taken.first[index] = set_up(args, index, matrix);
    }
    divide::solve(level, Threads{});
    if (args.tolerance == 0) return;
    Threads{}.for_each(static_cast<int>(args.values.size()), [&](int i) {
      refine_value(args, i / args.capacity(), level.frames[i / args.capacity()],
                   i % args.capacity());
    });
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::CpuDivide)
