#include "bisection/divide/reach.hpp"

#include <assay/random.hpp>

#include <gtest/gtest.h>

#include <vector>

namespace bisection::divide {
namespace {

constexpr int order = 4096;
constexpr int limit = 500;

/// Returns the estimate from 32 rows, the last of which reads to the matrix's end.
template <class Diagonal, class Coupling>
double estimated_poles(Diagonal diagonal_at, Coupling coupling_at) {
  std::vector<double> diagonal(order);
  std::vector<double> offdiagonal(order - 1);
  for (int i = 0; double& entry : diagonal) entry = diagonal_at(i++);
  for (int i = 0; double& entry : offdiagonal) entry = coupling_at(i++);
  Args<double> args{};
  args.n = order;
  args.diagonal = {diagonal.data(), order};
  args.offdiagonal = {offdiagonal.data(), order - 1};
  Scaled<double> matrix(args, 0);
  frame_of(args, matrix);
  double sum = 0;
  for (int sample = 0; sample < 32; ++sample) {
    const int start = (order - rows_read(limit)) * sample / 31;
    sum += reach_from(matrix, start, limit).rows;
  }
  return poles_per_row_reached * sum / 32;
}

double zero(int /*row*/) { return 0; }
double one(int /*row*/) { return 1; }

// The expected numbers are the mean live poles that merges.hpp has at its upper levels.
TEST(Reach, EstimatesTheLivePolesOfLocalisedMatrices) {
  const auto drawn = [](int sequence) {
    return [=](int row) { return 2 * assay::Random(1, sequence).uniform(row) - 1; };
  };
  EXPECT_NEAR(estimated_poles(drawn(0), drawn(1)), 110, 28);
  EXPECT_NEAR(estimated_poles(zero, drawn(1)), 160, 40);
  EXPECT_NEAR(estimated_poles([](int i) { return std::abs(i - order / 2); }, one), 32, 8);
  EXPECT_NEAR(estimated_poles(zero, [](int i) { return i % 100 == 99 ? 0 : 1; }), 100, 25);
  EXPECT_EQ(estimated_poles(one, zero), 0);
}

TEST(Reach, SmoothAndPeriodicMatricesReachTheLimit) {
  const double most = poles_per_row_reached * limit;
  EXPECT_DOUBLE_EQ(estimated_poles(zero, one), most);
  EXPECT_DOUBLE_EQ(estimated_poles([](int i) { return 1e-4 * i; }, one), most);
  EXPECT_DOUBLE_EQ(estimated_poles([](int i) { return std::abs(i % 21 - 10); },
                                   [](int i) { return i % 21 == 20 ? 1e-9 : 1; }),
                   most);
}

}  // namespace
}  // namespace bisection::divide
