// The plain method: one thread halves intervals depth first, and counts negative pivots.
#include "common/host_frame.hpp"

#include <assay/variant.hpp>

namespace bisection {
namespace {

template <class T>
struct Solver {
  int count_at(T x) const {
    int count = 0;
    T pivot = 1;
    for (std::int64_t i = 0; i < diagonal.size(); ++i) {
      pivot = next_pivot(pivot, diagonal[i], couplings_squared[i], x);
      count += pivot < 0 ? 1 : 0;
    }
    return count;
  }

  /// It recurses no deeper than a number has bits.
  void solve(const Interval<T>& interval, const Frame<T>& frame, T* values) const {
    if (interval.size() == 0) return;
    if (frame.is_narrow(interval.low, interval.high)) {
      std::fill_n(values + (interval.first - frame.first), interval.size(),
                  frame.unscaled(interval.middle()));
      return;
    }
    const int count = count_at(interval.middle());
    solve(interval.lower(count), frame, values);
    solve(interval.upper(count), frame, values);
  }

  Span<T> diagonal;
  Span<T> couplings_squared;
};

struct CpuSerial {
  static constexpr assay::About about{.idea = "one thread halves intervals and counts pivots",
                                      .deterministic = true};

  template <class T>
  static Solver<T> reserve(const Args<T>& args, assay::Context& context) {
    return {context.workspace.take<T>(args.n), context.workspace.take<T>(args.n)};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    const Solver<T> solver = reserve(args, context);
    for (int index = 0; index < args.batch; ++index) {
      Scaled<T> matrix(args, index);
      const Frame<T> frame = set_up(args, index, matrix);
      for (int i = 0; i < args.n; ++i) {
        solver.diagonal[i] = matrix.diagonal(i);
        solver.couplings_squared[i] = matrix.coupling(i) * matrix.coupling(i);
      }
      solver.solve(frame.wanted(), frame, args.values_of(index));
    }
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::CpuSerial)
