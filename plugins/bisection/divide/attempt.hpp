// Divide and conquer that gives up on a matrix once too many of its poles are live, and leaves it
// to a search. A matrix's shape does not say which of the two is faster.
#pragma once

#include "merges.hpp"
#include "outlook.hpp"

namespace bisection::divide {

/// Each matrix has a frame for either method, and one of the two selects nothing.
template <class T>
class Attempt {
 public:
  /// The frames say more, once they are set up. A small matrix is not divided in any batch.
  static bool may_be_worth_trying(const Args<T>& args, const Costs& costs) {
    return args.n > 256 &&
           Outlook(args, costs, args.capacity(), std::numeric_limits<T>::digits).is_worth_trying();
  }

  Attempt(const Args<T>& args, const Frame<T>* whole, const Costs& costs,
          assay::Workspace& workspace)
      : costs_(costs),
        whole_(whole),
        dividing_(workspace.take<Frame<T>>(args.batch).data()),
        searching_(workspace.take<Frame<T>>(args.batch).data()),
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
    if (!divide_those(
            [&](int matrix) { return whole_[matrix].found() > 0 && of(matrix).is_worth_trying(); }))
      return;
    level_.solve(machine, [&](const Level<T>& level) {
      return level.half < 32 || divide_those([&](int matrix) {
               return dividing_[matrix].found() > 0 &&
                      of(matrix).is_worth_going_on(level.mean_live(matrix), level.merges());
             });
    });
  }

 private:
  ASSAY_HOST_DEVICE Outlook of(int matrix) const {
    const Frame<T>& frame = whole_[matrix];
    const int bits = -std::ilogb(clamped<T>(frame.width, epsilon<T> / 2, 1));
    return {level_.args, costs_, frame.found(), bits};
  }

  Costs costs_;
  const Frame<T>* whole_;
  Frame<T>* dividing_;
  Frame<T>* searching_;
  Level<T> level_;
};

}  // namespace bisection::divide
