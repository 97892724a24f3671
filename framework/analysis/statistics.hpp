// The median, with an interval from order statistics. It assumes nothing of the distribution.
#pragma once

#include <cstddef>
#include <vector>

namespace assay {

struct Interval {
  double low = 0;
  double median = 0;
  double high = 0;
};

/// Of one value or more.
double median(std::vector<double> values);

/// Misses the true median with a chance of at most `risk`. With too few values, it has no ends.
Interval median_interval(std::vector<double> values, double risk);

/// The fewest values whose interval has ends.
int min_samples(double risk);

/// Shares 5% out among the comparisons (Bonferroni), so that all intervals hold together at 95%.
double risk_of_each(std::size_t comparisons);

}  // namespace assay
