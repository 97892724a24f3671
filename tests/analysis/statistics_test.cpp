#include "analysis/statistics.hpp"

#include <assay/random.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace assay {
namespace {

std::vector<double> one_to(int n) {
  std::vector<double> values(n);
  std::iota(values.rbegin(), values.rend(), 1);
  return values;
}

// The ranks are those of the sign test's tables.
TEST(MedianInterval, TakesTheTextbookRanks) {
  for (const auto& [n, low, high] : {std::tuple(6, 1, 6), {10, 2, 9}, {20, 6, 15}, {100, 40, 61}}) {
    const Interval interval = median_interval(one_to(n), 0.05);
    EXPECT_EQ(interval.low, low);
    EXPECT_EQ(interval.median, (n + 1) / 2.0);
    EXPECT_EQ(interval.high, high);
  }
}

TEST(MedianInterval, HasEndsFromTheLeastSamplesOn) {
  for (const std::size_t comparisons : {1, 2, 7, 72, 5000}) {
    const double risk = risk_of_each(comparisons);
    EXPECT_TRUE(std::isfinite(median_interval(one_to(min_samples(risk)), risk).high));
    EXPECT_FALSE(std::isfinite(median_interval(one_to(min_samples(risk) - 1), risk).high));
  }
}

TEST(MedianInterval, MissesASkewedMedianNoMoreOftenThanItsRisk) {
  const Random random(7, 0);
  constexpr int trials = 4000;
  int misses = 0;
  std::int64_t draw = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<double> values(17);  // At which the interval's exact risk is 4.9%.
    for (double& value : values) value = -std::log1p(-random.uniform(draw++));
    const Interval interval = median_interval(values, 0.05);
    misses += interval.low > std::log(2) || interval.high < std::log(2) ? 1 : 0;
  }
  EXPECT_NEAR(misses, 0.049 * trials, 45);
}

TEST(SequentialInterval, IsSeldomWrongThoughItIsLookedAtAfterEveryValue) {
  constexpr int trials = 300;
  int sequential = 0;
  int fixed = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Random random(7, trial);
    std::vector<double> sorted;
    bool misses[2] = {};
    for (int i = 0; i < 150; ++i) {
      const double value = random.uniform(i);
      sorted.insert(std::ranges::upper_bound(sorted, value), value);
      misses[0] = misses[0] || sequential_interval(sorted, 0.05).low > 0.5;
      misses[1] = misses[1] || (i % 3 == 0 && median_interval(sorted, 0.1).low > 0.5);
    }
    sequential += misses[0] ? 1 : 0;
    fixed += misses[1] ? 1 : 0;
  }
  EXPECT_LE(sequential, 0.05 * trials);
  EXPECT_GT(fixed, 0.1 * trials) << "an interval for a fixed count must fail this test";
}

TEST(SequentialInterval, HasEndsFromTheLeastRoundsOn) {
  EXPECT_EQ(min_rounds(0.05), 6);
  for (const double risk : {0.05, 1e-3, 1e-6}) {
    std::vector<double> sorted(min_rounds(risk), 2);
    EXPECT_EQ(sequential_interval(sorted, risk).high, 2);
    sorted.pop_back();
    EXPECT_EQ(sequential_interval(sorted, risk).low, 0);
  }
}

// With nothing uncovered, the beta quantile is 1 - 0.05^(1/n).
TEST(NicheBound, FollowsTheRuleOfThree) {
  EXPECT_NEAR(niche_bound(0, 300), (1 - std::pow(0.05, 1.0 / 300)) / 0.95, 1e-12);
  EXPECT_GT(niche_bound(1, 300), 1.5 * niche_bound(0, 300));
  EXPECT_EQ(niche_bound(0, 0), 1);
}

}  // namespace
}  // namespace assay
