#include "analysis/dispatch.hpp"

#include "base/number.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>
#include <span>

namespace assay {
namespace {

constexpr std::size_t max_splits = 11;
constexpr int max_depth = 5;
/// Above this depth, the search also follows a split that gains nothing by itself.
constexpr int isolating_depth = 3;
constexpr std::size_t max_root_words = 4;
/// A larger rule must gain this much time on average.
constexpr double least_mean_gain = 0.001;
/// A test on two traits is harder to read, and fits noise more easily.
constexpr double compound_handicap = 0.9;

/// Returns a number of few digits that is over `low` and at most `high`.
double round_between(double low, double high) {
  if (std::isinf(high)) high = 2 * low + 1;
  const double middle = low > 0 ? std::sqrt(low * high) : (low + high) / 2;
  const bool whole = low == std::floor(low) && high == std::floor(high);
  for (int digits = 1; digits < 17; ++digits) {
    double rounded = parse_real(fmt::format("{:.{}g}", middle, digits)).value_or(high);
    if (whole) rounded = std::ceil(rounded);
    if (rounded > low && rounded <= high) return rounded;
  }
  return high;
}

std::vector<double> totals(const Losses& losses, const Subset& cases) {
  std::vector<double> sums(losses[0].size());
  for (const std::size_t c : cases)
    std::ranges::transform(sums, losses[c], sums.begin(), std::plus{});
  return sums;
}

class TreeGrower {
 public:
  TreeGrower(const std::vector<Trait>& traits, const Losses& losses, std::size_t least_cases,
             double least_gain)
      : traits_(traits), losses_(losses), least_cases_(least_cases), least_gain_(least_gain) {
    std::vector<std::size_t> sizes;
    for (std::size_t t = 0; t < traits.size(); ++t) {
      const std::set<Value> distinct(traits[t].values.begin(), traits[t].values.end());
      if (traits[t].is_text()) {
        for (const Value& word : distinct) add({TraitTest::equals, t, 0, 0, text_of(word)});
        continue;
      }
      add({TraitTest::below, t});
      const auto is_count = [](const Value& one) {
        return std::holds_alternative<std::int64_t>(one);
      };
      if (distinct.size() <= 4 || !std::ranges::all_of(distinct, is_count)) continue;
      for (const std::size_t other : sizes) {
        add({TraitTest::product_below, other, t});
        add({TraitTest::ratio_below, other, t});
      }
      sizes.push_back(t);
    }
  }

  /// Returns the best rule found with at most 0, 1, 2... splits.
  std::vector<DispatchRule> grow(const Subset& cases) const {
    std::vector<DispatchRule> rules;
    for (const Subtree& tree : search(cases, 0)) rules.push_back(rule_of(tree, cases));
    return rules;
  }

 private:
  struct Split {
    double gain = 0;
    std::optional<TraitTest> test;
    double last_yes = 0;  ///< The test's limit lies between these two quantities.
    double first_no = 0;
  };

  struct Subtree {
    double cost = 0;                              ///< Its loss, and `least_gain_` for each split.
    std::vector<std::optional<TraitTest>> tests;  ///< In preorder. A leaf has none.
  };

  /// Returns the cheapest subtree found with at most 0, 1, 2... splits.
  std::vector<Subtree> search(const Subset& cases, int depth) const {
    const double unsplit = std::ranges::min(totals(losses_, cases));
    std::vector<Subtree> best(max_splits + 1, {unsplit, {std::nullopt}});
    if (depth == max_depth || unsplit <= least_gain_) return best;
    for (const TraitTest& test : tests_to_follow(cases, depth)) {
      const std::array<Subset, 2> sides = divided(cases, test);
      if (std::min(sides[0].size(), sides[1].size()) < least_cases_) continue;
      const std::vector<Subtree> yes = search(sides[0], depth + 1);
      const std::vector<Subtree> no = search(sides[1], depth + 1);
      try_on_all(yes, cases, best);
      try_on_all(no, cases, best);
      for (std::size_t y = 0; y < max_splits; ++y) {
        for (std::size_t n = 0; y + n < max_splits; ++n) {
          Subtree& tree = best[y + n + 1];
          const double cost = yes[y].cost + no[n].cost + least_gain_;
          if (cost >= tree.cost - 1e-9) continue;
          tree = {cost, {test}};
          for (const Subtree* side : {&yes[y], &no[n]})
            tree.tests.insert(tree.tests.end(), side->tests.begin(), side->tests.end());
        }
      }
    }
    return best;
  }

  /// One side's tests may do as well on all the cases, which makes the split above them needless.
  void try_on_all(const std::vector<Subtree>& side, const Subset& cases,
                  std::vector<Subtree>& best) const {
    double cost = HUGE_VAL;
    for (std::size_t splits = 1; splits <= max_splits; ++splits) {
      if (side[splits].cost != side[splits - 1].cost) cost = cost_of(rule_of(side[splits], cases));
      if (cost < best[splits].cost - 1e-9) best[splits] = {cost, side[splits].tests};
    }
  }

  double cost_of(const DispatchRule& rule) const {
    double cost = 0;
    for (const DispatchRule::Node& node : rule.nodes)
      cost += node.yes != 0 ? least_gain_ : totals(losses_, node.cases)[node.setting];
    return cost;
  }

  /// A limit often differs by element type, although the type decides nothing by itself. So the
  /// root also tries a few words.
  std::vector<TraitTest> tests_to_follow(const Subset& cases, int depth) const {
    std::vector<TraitTest> tests;
    const std::array<Split, 2> splits = best_splits(cases);
    for (const Split& split : std::span(splits).first(depth < isolating_depth ? 2 : 1)) {
      if (split.test) tests.push_back(*split.test);
    }
    std::set<Subset> sides;
    for (const auto& [candidate, keys] : candidates_) {
      if (depth > 0 || sides.size() >= 2 * max_root_words) break;
      if (candidate.kind != TraitTest::equals) continue;
      TraitTest test = candidate;
      test.limit = 1;
      const std::array<Subset, 2> own = divided(cases, test);
      if (sides.insert(own[0]).second && sides.insert(own[1]).second) tests.push_back(test);
    }
    return tests;
  }

  DispatchRule rule_of(const Subtree& tree, const Subset& cases) const {
    DispatchRule rule{{leaf(cases)}};
    auto next = tree.tests.begin();
    unfold(rule, 0, next);
    return rule;
  }

  template <class Iterator>
  void unfold(DispatchRule& rule, std::size_t node, Iterator& next) const {
    const std::optional<TraitTest>& test = *next++;
    if (!test) return;
    const std::size_t yes = rule.nodes.size();
    rule.nodes[node].test = *test;
    rule.nodes[node].yes = yes;
    for (const Subset& side : divided(rule.nodes[node].cases, *test))
      rule.nodes.push_back(leaf(side));
    unfold(rule, yes, next);
    unfold(rule, yes + 1, next);
  }

  std::array<Subset, 2> divided(const Subset& cases, const TraitTest& test) const {
    std::array<Subset, 2> sides;
    for (const std::size_t c : cases) sides[test.holds(traits_, c) ? 0 : 1].push_back(c);
    return sides;
  }

  void add(const TraitTest& test) {
    std::vector<double>& keys = candidates_.emplace_back(test, std::vector<double>{}).second;
    for (std::size_t c = 0; c < losses_.size(); ++c) keys.push_back(test.quantity(traits_, c));
  }

  DispatchRule::Node leaf(const Subset& cases) const {
    const std::vector<double> sums = totals(losses_, cases);
    return {static_cast<std::size_t>(std::ranges::min_element(sums) - sums.begin()), cases};
  }

  /// The first lowers the loss most. The second best sets apart the cases on which other settings
  /// would gain, so it leads to a region that only two or three tests together make worth a branch.
  std::array<Split, 2> best_splits(Subset cases) const {
    const std::vector<double> all = totals(losses_, cases);
    const std::size_t chosen = std::ranges::min_element(all) - all.begin();
    const auto saving = [&](std::size_t c, std::size_t s) {
      return std::max(losses_[c][chosen] - losses_[c][s], 0.0);
    };
    std::vector<double> mean_savings(all.size());
    const auto count = static_cast<double>(cases.size());
    for (const std::size_t c : cases) {
      for (std::size_t s = 0; s < all.size(); ++s) mean_savings[s] += saving(c, s) / count;
    }

    std::array<Split, 2> best;
    for (const auto& [test, keys] : candidates_) {
      std::ranges::sort(cases, {}, [&key = keys](std::size_t c) { return key[c]; });
      std::vector<double> before(all.size());
      std::vector<double> excess(all.size());  // Of the savings so far, over their mean.
      for (std::size_t i = 1; i + least_cases_ <= cases.size(); ++i) {
        double left = HUGE_VAL;
        double right = HUGE_VAL;
        double squares = 0;
        for (std::size_t s = 0; s < all.size(); ++s) {
          left = std::min(left, before[s] += losses_[cases[i - 1]][s]);
          right = std::min(right, all[s] - before[s]);
          excess[s] += saving(cases[i - 1], s) - mean_savings[s];
          squares += excess[s] * excess[s];
        }
        if (i < least_cases_ || keys[cases[i - 1]] == keys[cases[i]]) continue;
        const auto offer = [&, &test = test, &keys = keys](Split& split, double gain) {
          if (test.kind > TraitTest::below) gain *= compound_handicap;
          if (gain <= split.gain + 1e-9) return;
          split = {gain, test, keys[cases[i - 1]], keys[cases[i]]};
        };
        offer(best[0], all[chosen] - left - right);
        offer(best[1], squares * count / static_cast<double>(i * (cases.size() - i)));
      }
    }
    for (Split& split : best) {
      if (split.test) split.test->limit = round_between(split.last_yes, split.first_no);
    }
    return best;
  }

  const std::vector<Trait>& traits_;
  const Losses& losses_;
  std::size_t least_cases_;
  double least_gain_;
  /// Each test lacks its limit, and has its quantity for every case.
  std::vector<std::pair<TraitTest, std::vector<double>>> candidates_;
};

/// One case that takes 1.5 times as long counts as much as twenty that take 1.1 times.
Losses weighted_to_cliffs(Losses losses) {
  for (std::vector<double>& own : losses) {
    for (double& loss : own)
      loss += loss < declined_loss ? 30 * std::pow(std::min(loss, 0.8), 3) : 0;
  }
  return losses;
}

}  // namespace

double TraitTest::quantity(const std::vector<Trait>& traits, std::size_t c) const {
  if (kind == equals) return text_of(traits[first].values[c]) == word ? 0 : 1;
  const double a = traits[first].number(c);
  if (kind == below) return a;
  const double b = traits[second].number(c);
  return kind == product_below ? a * b : b > 0 ? a / b : HUGE_VAL;
}

bool TraitTest::holds(const std::vector<Trait>& traits, std::size_t c) const {
  return quantity(traits, c) < limit;
}

std::size_t DispatchRule::choice(const std::vector<Trait>& traits, std::size_t c) const {
  const Node* node = nodes.data();
  while (node->yes != 0) node = &nodes[node->yes + (node->test.holds(traits, c) ? 0 : 1)];
  return node->setting;
}

std::vector<std::pair<Subset, Subset>> folds_of(const Subset& cases) {
  std::vector<std::pair<Subset, Subset>> folds(
      cases.size() < 2 ? 0 : std::min<std::size_t>(cases.size(), 5));
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    for (std::size_t i = 0; i < cases.size(); ++i)
      (i % folds.size() == fold ? folds[fold].first : folds[fold].second).push_back(cases[i]);
  }
  return folds;
}

namespace {

DispatchRule smallest_good_rule(const std::vector<Trait>& traits, const Losses& losses,
                                const Subset& cases, double margin, bool noisy) {
  const std::size_t least_cases = noisy ? std::max<std::size_t>(3, cases.size() / 100) : 1;
  const TreeGrower grower(traits, losses, least_cases, std::log1p(margin));
  const std::vector<DispatchRule> stages = grower.grow(cases);
  if (!noisy) return stages.back();

  Losses unseen(stages.size());  // By the number of splits, and then by case.
  for (const auto& [held, rest] : folds_of(cases)) {
    const std::vector<DispatchRule> own = grower.grow(rest);
    for (std::size_t splits = 0; splits < stages.size(); ++splits) {
      for (const std::size_t c : held)
        unseen[splits].push_back(own[splits].loss_on(traits, losses, c));
    }
  }
  const std::vector<double>& best = *std::ranges::min_element(
      unseen, {},
      [](const std::vector<double>& own) { return std::reduce(own.begin(), own.end()); });
  const auto is_enough = [&](const std::vector<double>& own) {
    double excess = 0;
    double squares = 0;
    for (std::size_t c = 0; c < own.size(); ++c) {
      excess += own[c] - best[c];
      squares += (own[c] - best[c]) * (own[c] - best[c]);
    }
    // The root of the squares is the standard error of the excess, if the two rules are as good.
    return excess <=
           std::max(std::sqrt(squares), least_mean_gain * static_cast<double>(own.size()));
  };
  return stages[std::ranges::find_if(unseen, is_enough) - unseen.begin()];
}

}  // namespace

DispatchRule fit_rule(const std::vector<Trait>& traits, const Losses& losses, const Subset& cases,
                      double margin, bool noisy) {
  DispatchRule rule = smallest_good_rule(traits, weighted_to_cliffs(losses), cases, margin, noisy);
  // The best single setting is the fastest on average.
  const std::vector<double> sums = totals(losses, cases);
  rule.nodes[0].setting = std::ranges::min_element(sums) - sums.begin();
  return rule;
}

}  // namespace assay
