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
        samples_(workspace.take<Sample>(samples).data()),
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
    // A batch that is divided in part takes the time of both methods, so all of it is tried or
    // none.
    machine.for_each(samples, [&](int i) { samples_[i] = sample(i); });
    const bool tries = root_mean_square(&Sample::share) < 1;
    if (!divide_those([&](int matrix) { return tries && whole_[matrix].found() > 0; })) return;
    const double expected = root_mean_square(&Sample::poles);
    level_.solve(machine, [&](const Level<T>& level) {
      return level.half < 32 || divide_those([&](int matrix) {
               return dividing_[matrix].found() > 0 &&
                      of(matrix).is_worth_going_on(expected, level.mean_live(matrix),
                                                   level.merges());
             });
    });
  }

 private:
  static constexpr int samples = 32;

  struct Sample {
    double poles;
    double share;  ///< Of those that the matrix can afford.
  };

  /// Follows one eigenvector, far enough to tell whether dividing pays.
  ASSAY_HOST_DEVICE Sample sample(int i) const {
    const int batch = level_.args.batch;
    const int index = i * ceil_div(batch, samples) % batch;
    const double affordable = whole_[index].found() > 0 ? of(index).affordable_poles() : 0;
    if (affordable <= 0) return {0, poles_per_row_reached};
    const Scaled<T> matrix(level_.args, index, whole_[index].exponent);
    const int limit = static_cast<int>(std::fmin(affordable + 1, 0.5 * matrix.n));
    const int start = (matrix.n - rows_read(limit)) * i / (samples - 1);
    const Reach reach = reach_from(matrix, start, limit);
    const double poles = poles_per_row_reached * reach.rows;
    if (!reach.in_bands) return {poles, poles / affordable};
    return {poles, poles / std::fmax(of(index).affordable_poles(true), reach.rows + 1.0)};
  }

  ASSAY_HOST_DEVICE double root_mean_square(double Sample::*field) const {
    double squares = 0;
    for (int i = 0; i < samples; ++i) squares += samples_[i].*field * samples_[i].*field;
    return std::sqrt(squares / samples);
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
  Sample* samples_;
  Level<T> level_;
};

}  // namespace bisection::divide
