#include "analysis/dispatch.hpp"

#include "base/number.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <utility>

namespace assay {
namespace {

constexpr std::size_t max_splits = 11;
/// A larger rule must gain this much time on average.
constexpr double least_mean_gain = 0.003;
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

class TreeGrower {
 public:
  TreeGrower(const std::vector<Trait>& traits, const Losses& losses, std::size_t least_cases)
      : traits_(traits), losses_(losses), least_cases_(least_cases) {
    std::vector<std::size_t> sizes;
    for (std::size_t t = 0; t < traits.size(); ++t) {
      const std::set<Value> distinct(traits[t].values.begin(), traits[t].values.end());
      if (traits[t].is_text()) {
        for (const Value& word : distinct) add({TraitTest::equals, t, 0, 0, text_of(word)});
        continue;
      }
      add({TraitTest::below, t});
      if (distinct.size() <= 4) continue;
      for (const std::size_t other : sizes) {
        add({TraitTest::product_below, other, t});
        add({TraitTest::ratio_below, other, t});
      }
      sizes.push_back(t);
    }
  }

  /// Returns the rule after 0, 1, 2... splits, each of the leaf that gains most.
  std::vector<DispatchRule> grow(const Subset& cases, double least_gain) const {
    std::vector<DispatchRule> stages{{{leaf(cases)}}};
    std::vector<Split> splits{best_split(cases)};  // By node.
    while (stages.size() <= max_splits) {
      const auto best = std::ranges::max_element(splits, {}, &Split::gain);
      if (best->gain <= least_gain) break;
      DispatchRule rule = stages.back();
      DispatchRule::Node& parent = rule.nodes[best - splits.begin()];
      parent.test = std::exchange(*best, {}).test;
      parent.yes = rule.nodes.size();
      Subset sides[2];
      for (const std::size_t c : parent.cases)
        sides[parent.test.holds(traits_, c) ? 0 : 1].push_back(c);
      for (const Subset& side : sides) {
        rule.nodes.push_back(leaf(side));
        splits.push_back(best_split(side));
      }
      stages.push_back(std::move(rule));
    }
    return stages;
  }

 private:
  struct Split {
    double gain = 0;
    TraitTest test;
  };

  void add(const TraitTest& test) {
    std::vector<double>& keys = candidates_.emplace_back(test, std::vector<double>{}).second;
    for (std::size_t c = 0; c < losses_.size(); ++c) keys.push_back(test.quantity(traits_, c));
  }

  std::vector<double> totals(const Subset& cases) const {
    std::vector<double> sums(losses_[0].size());
    for (const std::size_t c : cases)
      std::ranges::transform(sums, losses_[c], sums.begin(), std::plus{});
    return sums;
  }

  DispatchRule::Node leaf(const Subset& cases) const {
    const std::vector<double> sums = totals(cases);
    return {static_cast<std::size_t>(std::ranges::min_element(sums) - sums.begin()), cases};
  }

  Split best_split(Subset cases) const {
    const std::vector<double> all = totals(cases);
    const double unsplit = std::ranges::min(all);
    Split best;
    for (const auto& [test, keys] : candidates_) {
      std::ranges::sort(cases, {}, [&key = keys](std::size_t c) { return key[c]; });
      std::vector<double> before(all.size());
      for (std::size_t i = 1; i + least_cases_ <= cases.size(); ++i) {
        double left = HUGE_VAL;
        double right = HUGE_VAL;
        for (std::size_t s = 0; s < all.size(); ++s) {
          left = std::min(left, before[s] += losses_[cases[i - 1]][s]);
          right = std::min(right, all[s] - before[s]);
        }
        const double gain =
            (unsplit - left - right) * (test.kind > TraitTest::below ? compound_handicap : 1);
        if (i < least_cases_ || keys[cases[i - 1]] == keys[cases[i]] || gain <= best.gain + 1e-9)
          continue;
        best = {gain, test};
        best.test.limit = round_between(keys[cases[i - 1]], keys[cases[i]]);
      }
    }
    return best;
  }

  const std::vector<Trait>& traits_;
  const Losses& losses_;
  std::size_t least_cases_;
  /// Each test lacks its limit, and has its quantity for every case.
  std::vector<std::pair<TraitTest, std::vector<double>>> candidates_;
};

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

DispatchRule fit_rule(const std::vector<Trait>& traits, const Losses& losses, const Subset& cases,
                      double margin, bool noisy) {
  const TreeGrower grower(traits, losses, noisy ? 3 : 1);
  const double least_gain = std::log1p(margin);
  const std::vector<DispatchRule> stages = grower.grow(cases, least_gain);
  if (!noisy) return stages.back();

  std::vector<double> unseen(stages.size());  // By the number of splits.
  for (const auto& [held, rest] : folds_of(cases)) {
    const std::vector<DispatchRule> own = grower.grow(rest, least_gain);
    for (std::size_t splits = 0; splits < stages.size(); ++splits) {
      for (const std::size_t c : held)
        unseen[splits] += own[std::min(splits, own.size() - 1)].loss_on(traits, losses, c);
    }
  }
  const double enough =
      std::ranges::min(unseen) + least_mean_gain * static_cast<double>(cases.size());
  return stages[std::ranges::find_if(unseen, [&](double loss) { return loss <= enough; }) -
                unseen.begin()];
}

}  // namespace assay
