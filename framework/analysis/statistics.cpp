#include "analysis/statistics.hpp"

#include <boost/math/special_functions/beta.hpp>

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

/// Returns the wealth of a gambler who splits 1 among five stakes, and bets on each value being
/// above the median. It is a martingale, so by Ville's inequality it ever reaches 1 / risk with
/// probability at most `risk` (Howard and Ramdas, arXiv 1906.09712).
double wealth(std::size_t won, std::size_t lost) {
  constexpr double stakes[] = {0.1, 0.2, 0.4, 0.7, 1};
  double sum = 0;
  for (const double stake : stakes) {
    sum += std::exp(static_cast<double>(won) * std::log1p(stake) +
                    (lost == 0 ? 0 : static_cast<double>(lost) * std::log1p(-stake)));
  }
  return sum / std::size(stakes);
}

std::size_t sequential_rank(std::size_t count, double risk) {
  thread_local std::map<std::pair<std::size_t, double>, std::size_t> known;
  const auto [place, is_new] = known.try_emplace({count, risk}, 0);
  std::size_t& rank = place->second;
  while (is_new && 2 * rank < count && wealth(count - rank, rank) >= 1 / risk) ++rank;
  return rank;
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

Interval sequential_interval(std::span<const double> sorted, double risk) {
  const std::size_t count = sorted.size();
  if (count == 0) return {0, 1, HUGE_VAL};
  const double middle = std::sqrt(sorted[(count - 1) / 2] * sorted[count / 2]);
  const std::size_t k = sequential_rank(count, risk);
  return k == 0 ? Interval{0, middle, HUGE_VAL}
                : Interval{sorted[k - 1], middle, sorted[count - k]};
}

int min_rounds(double risk) {
  int rounds = 1;
  while (wealth(rounds, 0) < 1 / risk) ++rounds;
  return rounds;
}

double niche_bound(int uncovered, int draws) {
  if (uncovered >= draws) return 1;
  return std::min(boost::math::ibeta_inv(uncovered + 1.0, 1.0 * (draws - uncovered), 0.95) / 0.95,
                  1.0);
}

double risk_of_each(std::size_t comparisons) {
  return 0.05 / static_cast<double>(std::max<std::size_t>(comparisons, 1));
}

}  // namespace assay
