// Plain bisection: one thread halves intervals depth first, and counts negative pivots.
#include "common/host_frame.hpp"
#include "common/refine.hpp"

#include <assay/variant.hpp>

#include <array>

namespace bisection {
namespace {

/// Each pivot depends on the previous division, so a sweep hides that latency with several points.
constexpr int together = 4;

template <class T>
struct Solver {
  std::array<int, together> counts_at(const std::array<T, together>& points) const {
    std::array<int, together> counts{};
    std::array<T, together> pivots{};
    pivots.fill(1);
    for (std::int64_t i = 0; i < diagonal.size(); ++i) {
      for (int k = 0; k < together; ++k) {
        pivots[k] = next_pivot(diagonal[i], points[k], couplings_squared[i] / pivots[k]);
        counts[k] += pivots[k] < 0 ? 1 : 0;
      }
    }
    return counts;
  }

  void solve(const Frame<T>& frame, T* values) const {
    std::int64_t waiting = 0;
    const auto add = [&](const Interval<T>& interval) {
      if (interval.size() == 0) return;
      if (frame.is_narrow(interval.low, interval.high)) {
        std::fill_n(values + (interval.first - frame.first), interval.size(),
                    frame.unscaled(interval.middle()));
      } else {
        stack[waiting++] = interval;
      }
    };
    add(frame.wanted());
    while (waiting > 0) {
      std::array<Interval<T>, together> taken{};  // Unused entries have empty halves.
      std::array<T, together> middles{};
      for (int k = 0; k < together && waiting > 0; ++k) {
        taken[k] = stack[--waiting];
        middles[k] = taken[k].middle();
      }
      const std::array<int, together> counts = counts_at(middles);
      for (int k = 0; k < together; ++k) {
        add(taken[k].lower(counts[k]));
        add(taken[k].upper(counts[k]));
      }
    }
  }

  Span<T> diagonal;
  Span<T> couplings_squared;
  Span<Interval<T>> stack;  ///< Its intervals share no eigenvalue, so n entries are enough.
};

struct CpuSerial {
  static constexpr assay::About about{
      .idea = "one thread bisects intervals and counts negative pivots", .deterministic = true};

  template <class T>
  static Solver<T> reserve(const Args<T>& args, assay::Context& context) {
    return {context.workspace.take<T>(args.n), context.workspace.take<T>(args.n),
            context.workspace.take<Interval<T>>(args.n)};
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
      solver.solve(frame, args.values_of(index));
      for (int place = 0; place < frame.found(); ++place) refine_value(args, index, frame, place);
    }
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::CpuSerial)
