// The median, with a distribution-free confidence interval from order statistics.
#pragma once

#include <cstddef>
#include <vector>

namespace assay {

struct Interval {
  double low = 0;
  double median = 0;
  double high = 0;
};

/// Needs at least one value.
double median(std::vector<double> values);

/// Misses the true median with probability at most `risk`. Too few values give infinite ends.
Interval median_interval(std::vector<double> values, double risk);

/// Returns the minimum number of values that gives a finite interval.
int min_samples(double risk);

/// Divides 5% among the comparisons (Bonferroni), so all intervals hold simultaneously at 95%.
double risk_of_each(std::size_t comparisons);

}  // namespace assay
