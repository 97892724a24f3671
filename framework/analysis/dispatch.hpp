// A small decision tree that picks a setting for each case, and how it is fitted.
#pragma once

#include "analysis/traits.hpp"

namespace assay {

/// By case and setting: the logarithm of its time over the fastest's, or `declined_loss`.
using Losses = std::vector<std::vector<double>>;
/// This outweighs any slowness, so a rule prefers a setting that takes all of a region's cases.
inline constexpr double declined_loss = 50;

/// Indices of cases.
using Subset = std::vector<std::size_t>;

struct TraitTest {
  enum Kind { equals, below, product_below, ratio_below };

  /// Returns what is set against `limit`. A ratio to zero is infinite.
  double quantity(const std::vector<Trait>& traits, std::size_t c) const;
  bool holds(const std::vector<Trait>& traits, std::size_t c) const;

  Kind kind = below;
  std::size_t first = 0;
  std::size_t second = 0;  ///< For a product or a ratio.
  double limit = 0;
  std::string word;  ///< For `equals`.
};

struct DispatchRule {
  struct Node {
    std::size_t setting = 0;  ///< The best for its cases as a whole.
    Subset cases;
    /// Where the test holds, `nodes[yes]` applies, and otherwise the next. A leaf has 0.
    std::size_t yes = 0;
    TraitTest test;
  };

  std::size_t choice(const std::vector<Trait>& traits, std::size_t c) const;
  /// Where its choice declines the case, a call falls back on the best single setting.
  double loss_on(const std::vector<Trait>& traits, const Losses& losses, std::size_t c) const {
    const double loss = losses[c][choice(traits, c)];
    return loss < declined_loss ? loss : losses[c][nodes[0].setting];
  }

  std::vector<Node> nodes;  ///< The first is the root.
};

/// Splits on the summed loss, and not on who wins, so that a region where it matters little who
/// wins costs no branch. A split must gain `margin` on one case. With `noisy`, it must also help on
/// cases that the fit has not seen.
DispatchRule fit_rule(const std::vector<Trait>& traits, const Losses& losses, const Subset& cases,
                      double margin, bool noisy);

/// Deals the cases into up to five folds, and returns each with the rest.
std::vector<std::pair<Subset, Subset>> folds_of(const Subset& cases);

}  // namespace assay
