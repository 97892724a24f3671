// Distribution-free confidence intervals for a median, and a bound on a share.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace assay {

struct Interval {
  double low = 0;
  double median = 0;
  double high = 0;
};

/// Needs at least one value.
double median(std::vector<double> values);

/// Misses the true median with probability at most `risk`, if the number of values was fixed
/// beforehand. Too few values give infinite ends.
Interval median_interval(std::vector<double> values, double risk);

/// Returns the minimum number of values for which median_interval is finite.
int min_samples(double risk);

/// Returns an interval for the median of positive, sorted ratios. Each end is ever wrong with
/// probability at most `risk`, however often it is looked at as the values come in.
Interval sequential_interval(std::span<const double> sorted, double risk);

/// Returns the minimum number of values for which sequential_interval is finite.
int min_rounds(double risk);

/// Divides 5% among the comparisons (Bonferroni), so all intervals hold simultaneously at 95%.
double risk_of_each(std::size_t comparisons);

/// Returns a 95% upper bound on the share of a domain that is not covered, given random draws from
/// it. It allows for the 5% of such cases that a race would wrongly call covered.
double niche_bound(int uncovered, int draws);

}  // namespace assay
