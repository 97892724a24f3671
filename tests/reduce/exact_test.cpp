// The reference's exact sum and its judgements, and the variants' long accumulator.
#include "reduce/common/long_accumulator.hpp"
#include "reduce/generate.hpp"
#include "reduce/summaries.hpp"

#include <gtest/gtest.h>
#include <Eigen/Core>

namespace reduce_reference {
namespace {

constexpr Demand exact{Accuracy::exact, Known::nothing};

template <class T>
SumSummary<T> summary_of(const std::vector<T>& numbers) {
  SumSummary<T> summary;
  for (const T x : numbers) summary.add(x);
  return summary;
}

TEST(ExactSum, AgreesWithEigenInLongDouble) {
  const Generator generator{Values::uniform, assay::Random(1, 0), 1000, 1};
  Eigen::Vector<long double, Eigen::Dynamic> numbers(generator.count);
  ExactSum sum;
  for (int i = 0; i < generator.count; ++i) {
    numbers[i] = generator.at<double>(i);
    sum.add(generator.at<double>(i));
  }
  EXPECT_LE(std::abs(sum.value() - numbers.sum()), 0x1p-55L);
}

TEST(ExactSum, KeepsTheLeastBesideTheGreatest) {
  ExactSum sum;
  for (const double x : {1.7e308, -0x1p-1074, 1.7e308, -1.7e308, -1.7e308}) sum.add(x);
  EXPECT_EQ(sum.value(), -0x1p-1074L);
}

/// The judge accepts `sum` and neither neighbour, and the long accumulator gives it.
template <class T>
void expect_rounded(const std::vector<T>& numbers, T sum) {
  SumSummary<T> summary = summary_of(numbers);
  EXPECT_EQ(summary.error_share(sum, exact), 0) << sum;
  for (const T towards : {-HUGE_VALF, HUGE_VALF}) {
    if (sum != towards) {
      EXPECT_GT(summary.error_share(std::nextafter(sum, towards), exact), 1) << sum;
    }
  }
  reduce::LongAccumulator accumulator{};
  for (const T x : numbers) accumulator.add(x);
  EXPECT_EQ(accumulator.rounded<T>(), sum);
}

TEST(ExactSum, RoundsToNearestWithTiesToEven) {
  constexpr double most = std::numeric_limits<double>::max();
  expect_rounded<double>({1, 0x1p-53}, 1);
  expect_rounded<double>({1, 0x1p-53, 0x1p-1074}, 1 + 0x1p-52);
  expect_rounded<double>({-1, -0x1p-52, -0x1p-53}, -1 - 0x1p-51);
  expect_rounded<double>({1, -0x1p-54, -0x1p-300}, 1 - 0x1p-53);
  expect_rounded<double>({0x1p-1074, 0x1p-1073}, 0x3p-1074);
  expect_rounded<double>({most, most, -most}, most);
  expect_rounded<double>({most, 0x1p970, -1}, most);
  expect_rounded<double>({most, 0x1p970}, HUGE_VAL);
  expect_rounded<double>({5, -5}, 0);
  expect_rounded<float>({1, 0x1p-24F, 0x1p-100F}, 1 + 0x1p-23F);  // Not by way of a double.
  expect_rounded<float>({-3e38F, -3e38F}, -HUGE_VALF);
}

TEST(SumSummary, HoldsEachClassToItsOwnBound) {
  SumSummary<double> summary = summary_of<double>({1e16, 1, -1e16});
  EXPECT_LE(summary.error_share(0, {Accuracy::rounding, Known::nothing}), 1);
  EXPECT_GT(summary.error_share(8, {Accuracy::rounding, Known::nothing}), 1);
  EXPECT_GT(summary.error_share(0, {Accuracy::extended, Known::nothing}), 1);
  EXPECT_GT(summary.error_share(0, {Accuracy::rounding, Known::sums_are_exact}), 1);
  EXPECT_GT(summary.error_share(NAN, {Accuracy::rounding, Known::nothing}), 1);
}

TEST(SumSummary, FollowsIeeeForWhatIsNotFinite) {
  constexpr Demand rounding{Accuracy::rounding, Known::nothing};
  EXPECT_EQ(summary_of<double>({1, HUGE_VAL}).error_share(HUGE_VAL, rounding), 0);
  EXPECT_GT(summary_of<double>({1, HUGE_VAL}).error_share(NAN, rounding), 1);
  EXPECT_EQ(summary_of<double>({-HUGE_VAL, HUGE_VAL}).error_share(NAN, rounding), 0);
  EXPECT_GT(summary_of<double>({1, NAN}).error_share(1, rounding), 1);
}

}  // namespace
}  // namespace reduce_reference
