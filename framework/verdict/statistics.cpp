#include "verdict/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace assay {

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Interval median_interval(std::vector<double> values, double risk) {
  std::sort(values.begin(), values.end());
  const auto n = static_cast<double>(values.size());

  // The k-th smallest value is above the median with the chance of under k heads in n tosses.
  std::size_t k = 0;
  for (double tail = 0;; ++k) {
    const auto heads = static_cast<double>(k);
    tail += std::exp(std::lgamma(n + 1) - std::lgamma(heads + 1) - std::lgamma(n - heads + 1) -
                     n * std::log(2.0));
    if (2 * tail > risk * (1 + 1e-9)) break;
  }
  if (k == 0) return {-HUGE_VAL, median(values), HUGE_VAL};
  return {values[k - 1], median(values), values[values.size() - k]};
}

int least_samples(double risk) { return static_cast<int>(std::ceil(std::log2(2 / risk))); }

double risk_of_each(std::size_t comparisons) {
  return 0.05 / static_cast<double>(std::max<std::size_t>(comparisons, 1));
}

}  // namespace assay
