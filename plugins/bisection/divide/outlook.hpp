// Estimates whether dividing a matrix or searching it is the faster.
#pragma once

#include "../common/frame.hpp"

namespace bisection::divide {

/// A device's times, in ns. Only their ratios matter, and they decide nothing but the method.
struct Costs {
  double search_row;   ///< Per row of a matrix, for all 53 bits of many eigenvalues.
  double search_pair;  ///< Per row and wanted eigenvalue.
  double band_share;   ///< The share of a search's time that eigenvalues in narrow bands take.
  double level;        ///< Per level of merges.
  double level_row;    ///< Per level and row.
  double pole;         ///< Per live pole of a level's merge.
  double pole_pair;    ///< Per pair of live poles in any merge.
};

/// These are from an H100.
inline constexpr Costs gpu_costs{.search_row = 90,
                                 .search_pair = 0.003,
                                 .band_share = 0.5,
                                 .level = 30'000,
                                 .level_row = 0.11,
                                 .pole = 400,
                                 .pole_pair = 0.015};

/// These are from two cores of an Intel Xeon.
inline constexpr Costs cpu_costs{.search_row = 40,
                                 .search_pair = 0.7,
                                 .band_share = 1,
                                 .level = 20'000,
                                 .level_row = 75,
                                 .pole = 0,
                                 .pole_pair = 4.5};

/// Says whether a matrix is still worth dividing, supposing that the whole batch is like it.
class Outlook {
 public:
  template <class T>
  ASSAY_HOST_DEVICE Outlook(const Args<T>& args, const Costs& costs, int wanted, int bits)
      : costs_(costs),
        n_(args.n),
        batch_(args.batch),
        wanted_(wanted),
        search_(n_ *
                (costs.search_row * share_of_rounds(wanted_ * batch_) +
                 costs.search_pair * wanted_ * batch_) *
                (bits + 8) / 61) {}

  /// Returns the most live poles in a large merge with which dividing is the faster. Setting out
  /// costs about a level.
  ASSAY_HOST_DEVICE double affordable_poles(bool in_bands = false) const {
    return ((in_bands ? costs_.band_share : 1) * search_ - levels(2 * n_)) /
           (16 * costs_.pole + 3 * n_ * batch_ * costs_.pole_pair);
  }

  /// Either the live poles are not far beyond those expected, or dividing wins even if they double
  /// at each level.
  ASSAY_HOST_DEVICE bool is_worth_going_on(double expected, int mean_live, int merges) const {
    const double patience = std::fmax(3 * expected, std::fmax(40.0, wanted_ / 1024));
    const double top = 1.0 * mean_live * merges;
    return mean_live <= patience ||
           levels(merges) + 2 * top * std::fmax(costs_.pole, top * batch_ * costs_.pole_pair) <
               search_;
  }

 private:
  /// Few eigenvalues get many probes each, and so need fewer rounds.
  ASSAY_HOST_DEVICE static double share_of_rounds(double values) {
    return std::fmin(0.5 + std::log2(values + 1) / 24, 1.0);
  }

  ASSAY_HOST_DEVICE double levels(double parts) const {
    return std::log2(parts) * (costs_.level + costs_.level_row * n_ * batch_);
  }

  Costs costs_;
  double n_;
  double batch_;
  double wanted_;
  double search_;
};

}  // namespace bisection::divide
