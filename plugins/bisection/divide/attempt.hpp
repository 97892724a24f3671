// Divide and conquer that leaves a matrix to a search if its eigenvectors seem to reach too far, or
// once too many of its poles are live. A matrix's shape does not say which of the two is faster.
#pragma once

#include "merges.hpp"
#include "outlook.hpp"
#include "reach.hpp"

namespace bisection::divide {

/// Each matrix has a frame for either method, and one of the two selects nothing.
template <class T>
class Attempt {
 public:
  /// The frames say more, once they are set up. A small matrix is not divided in any batch.
  static bool may_be_worth_trying(const Args<T>& args, const Costs& costs) {
    return args.n > 256 && Outlook(args, costs, args.capacity(), std::numeric_limits<T>::digits)
                                   .affordable_poles() >= 1;
  }

  Attempt(const Args<T>& args, const Frame<T>* whole, const Costs& costs,
          assay::Workspace& workspace)
      : costs_(costs),
        whole_(whole),
        dividing_(workspace.take<Frame<T>>(args.batch).data()),
        searching_(workspace.take<Frame<T>>(args.batch).data()),
        reaches_(workspace.take<int>(args.batch * samples).data()),
        expected_(workspace.take<double>(args.batch).data()),
        level_(args, dividing_, workspace) {}

  /// Returns where `solve` writes the frames of what is left to search.
  Frame<T>* rest() const { return searching_; }

  template <class Machine>
  ASSAY_HOST_DEVICE void solve(const Machine& machine) {
    const int batch = level_.args.batch;
    const auto divide_those = [&](auto is_worth_it) {
      machine.for_each(batch, [&](int matrix) {
        const bool divides = is_worth_it(matrix);
        dividing_[matrix] = divides ? whole_[matrix] : Frame<T>{};
        searching_[matrix] = divides ? Frame<T>{} : whole_[matrix];
      });
      return machine.any(batch, [&](int matrix) { return dividing_[matrix].found() > 0; });
    };
    machine.for_each(batch * samples,
                     [&](int i) { reaches_[i] = reach(i / samples, i % samples); });
    const bool tries = divide_those([&](int matrix) {
      double squares = 0;
      for (int i = matrix * samples; i < (matrix + 1) * samples; ++i)
        squares += 1.0 * reaches_[i] * reaches_[i];
      expected_[matrix] = poles_per_row_reached * std::sqrt(squares / samples);
      return whole_[matrix].found() > 0 && expected_[matrix] < of(matrix).affordable_poles();
    });
    if (!tries) return;
    level_.solve(machine, [&](const Level<T>& level) {
      return level.half < 32 || divide_those([&](int matrix) {
               return dividing_[matrix].found() > 0 &&
                      of(matrix).is_worth_going_on(expected_[matrix], level.mean_live(matrix),
                                                   level.merges());
             });
    });
  }

 private:
  static constexpr int samples = 32;

  /// Follows an eigenvector far enough to tell whether dividing pays.
  ASSAY_HOST_DEVICE int reach(int index, int sample) const {
    const double poles = of(index).affordable_poles();
    if (whole_[index].found() == 0 || poles <= 0) return 0;
    Scaled<T> matrix(level_.args, index);
    matrix.set_exponent(whole_[index].exponent);
    const int limit = static_cast<int>(std::fmin(poles + 1, 0.5 * matrix.n));
    return reach_from(matrix, (matrix.n - rows_read(limit)) * sample / (samples - 1), limit);
  }

  ASSAY_HOST_DEVICE Outlook of(int matrix) const {
    const Frame<T>& frame = whole_[matrix];
    const int bits = -std::ilogb(clamped<T>(frame.width, epsilon<T> / 2, 1));
    return {level_.args, costs_, frame.found(), bits};
  }

  Costs costs_;
  const Frame<T>* whole_;
  Frame<T>* dividing_;
  Frame<T>* searching_;
  int* reaches_;
  double* expected_;  ///< The live poles in each matrix's large merges.
  Level<T> level_;
};

}  // namespace bisection::divide
