#include "bisection/common/search.hpp"

#include <gtest/gtest.h>

#include <numbers>
#include <vector>

namespace bisection {
namespace {

constexpr int order = 300;
constexpr double width = 1e-14;

/// The roots lie between -1 and 1, in ascending order.
using Roots = std::vector<double>;

Probe<double> probe_at(double x, const Roots& roots) {
  Probe<double> probe{x, 0, 0};
  for (const double root : roots) {
    probe.count += root < x ? 1 : 0;
    probe.log_size += std::log(std::fmax(std::fabs(x - root), 1e-300));
  }
  return probe;
}

/// Searches for each root with one probe per round, and returns the number of probes in all.
int probes_to_find(const Roots& roots, bool with_density) {
  std::vector<Probe<double>> grid;
  for (int i = 1; i <= order; ++i) grid.push_back(probe_at(2.0 * i / (order + 1) - 1, roots));
  int probes = 0;
  for (int rank = 0; rank < order; ++rank) {
    Search<double> search({-1, 1, 0, order}, rank);
    if (with_density) {
      search.start_from(grid.data(), order);
    } else {
      search.narrow(grid.data(), order);
    }
    for (int round = 0; round < 200 && search.bracket().high - search.bracket().low > width;
         ++round, ++probes) {
      const Probe<double> probe = probe_at(search.plan(1, width).at<double>(0), roots);
      search.narrow(&probe, 1);
    }
    EXPECT_NEAR(search.result(), roots[rank], width) << "rank " << rank;
  }
  return probes;
}

TEST(FittedSearch, TheDensityOfASmoothSpectrumSavesProbes) {
  Roots roots;
  for (int k = order; k > 0; --k)
    roots.push_back(0.99 * std::cos(std::numbers::pi * k / (order + 1)));
  EXPECT_LT(probes_to_find(roots, true), 0.93 * probes_to_find(roots, false));
}

TEST(FittedSearch, ADensityThatMisleadsCostsFewProbes) {
  Roots roots;
  for (int k = 0; k < order / 2; ++k) roots.push_back(-0.9 + 0.006 * k);
  for (int k = 0; k < order / 2; ++k) roots.push_back(0.01 + 1e-9 * k);
  EXPECT_LT(probes_to_find(roots, true), 1.05 * probes_to_find(roots, false));
}

}  // namespace
}  // namespace bisection
