#include "analysis/statistics.hpp"

#include <assay/random.hpp>

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace assay
