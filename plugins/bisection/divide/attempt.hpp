// Divide and conquer that gives up on a matrix once too many of its poles are live, and leaves it
// to a search. A matrix's shape does not say which of the two is faster.
#pragma once

#include "merges.hpp"

namespace bisection::divide {

/// A device's times, in ns. Only their ratios matter, and they decide nothing but the method.
struct Costs {
  double search_row;   ///< Per row of a matrix, for all 53 bits.
  double search_pair;  ///< Per row and wanted eigenvalue.
  double level;        ///< Per level of merges.
  double level_row;    ///< Per level and row.
  double pole;         ///< Per live pole of a level's merge.
  double pole_pair;    ///< Per pair of live poles in any merge.
};

/// Says whether a matrix is still worth dividing, supposing that the whole batch is like it.
class Outlook {
 public:
  template <class T>
  ASSAY_HOST_DEVICE Outlook(const Args<T>& args, const Costs& costs, int wanted, int bits)
      : costs_(costs),
        n_(args.n),
        batch_(args.batch),
        wanted_(wanted),
        search_(n_ * (costs.search_row + costs.search_pair * wanted * batch_) * (bits + 8) / 61) {}

  /// Matrices that deflate well have close eigenvalues, which take the search longer.
  ASSAY_HOST_DEVICE bool is_worth_trying() const { return localised(few_poles) < 1.2 * search_; }

  /// Either the live poles may yet stop growing, or dividing wins even if they double at each
  /// level.
  ASSAY_HOST_DEVICE bool is_worth_going_on(int mean_live, int merges) const {
    // Giving up on a random matrix wastes the first six levels.
    const bool divides_random = localised(random_poles) < search_ + levels(64);
    const double patience =
        divides_random ? std::fmax(1.6 * random_poles, wanted_ / 1024) : few_poles;
    const double top = 1.0 * mean_live * merges;
    return mean_live <= patience ||
           levels(merges) + 2 * top * std::fmax(costs_.pole, top * batch_ * costs_.pole_pair) <
               search_;
  }

 private:
  /// The live poles of a large merge level off at 32 in Wilkinson's matrix, and at 80 to 150 in one
  /// whose entries are all random.
  static constexpr double few_poles = 40;
  static constexpr double random_poles = 125;

  ASSAY_HOST_DEVICE double levels(double parts) const {
    return std::log2(parts) * (costs_.level + costs_.level_row * n_ * batch_);
  }
  ASSAY_HOST_DEVICE double localised(double poles) const {
    return levels(n_) + poles * (8 * costs_.pole + 3 * n_ * batch_ * costs_.pole_pair);
  }

  Costs costs_;
  double n_;
  double batch_;
  double wanted_;
  double search_;
};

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
