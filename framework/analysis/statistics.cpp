#include "analysis/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace assay {
namespace {

/// Returns the largest k for which the k-th smallest and k-th largest of n values enclose the
/// median at this risk. The k-th smallest exceeds the median with probability P(Bin(n, 1/2) < k).
std::size_t rank_of_ends(std::size_t count, double risk) {
  thread_local std::map<std::pair<std::size_t, double>, std::size_t> known;
  const auto [place, is_new] = known.try_emplace({count, risk}, 0);
  const auto n = static_cast<double>(count);
  for (double tail = 0; is_new; ++place->second) {
    const auto heads = static_cast<double>(place->second);
    tail += std::exp(std::lgamma(n + 1) - std::lgamma(heads + 1) - std::lgamma(n - heads + 1) -
                     n * std::log(2.0));
    if (2 * tail > risk * (1 + 1e-9)) break;
  }
  return place->second;
}

}  // namespace

double median(std::vector<double> values) {
  const auto upper = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), upper, values.end());
  return values.size() % 2 == 1 ? *upper : (*std::max_element(values.begin(), upper) + *upper) / 2;
}

Interval median_interval(std::vector<double> values, double risk) {
  std::sort(values.begin(), values.end());
  const double middle = (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
  const std::size_t k = rank_of_ends(values.size(), risk);
  if (k == 0) return {-HUGE_VAL, middle, HUGE_VAL};
  return {values[k - 1], middle, values[values.size() - k]};
}

int min_samples(double risk) { return static_cast<int>(std::ceil(std::log2(2 / risk))); }

double risk_of_each(std::size_t comparisons) {
  return 0.05 / static_cast<double>(std::max<std::size_t>(comparisons, 1));
}

}  // namespace assay
