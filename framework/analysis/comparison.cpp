#include "analysis/comparison.hpp"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

double time_ms(const Sample& sample, Metric metric) {
  return sample.run_ms + (metric == Metric::run ? 0 : sample.prepare_ms);
}

/// Returns the log time ratios of the rounds in which both variants ran, grouped by worker.
std::map<int, std::vector<double>> paired_logs(const VariantResult& first,
                                               const VariantResult& second, Metric metric) {
  std::map<int, std::vector<double>> logs;
  auto other = second.samples.begin();
  for (const Sample& sample : first.samples) {
    while (other != second.samples.end() && other->round < sample.round) ++other;
    if (other == second.samples.end() || other->round != sample.round) continue;
    logs[sample.worker].reserve(first.samples.size());
    logs[sample.worker].push_back(std::log(time_ms(sample, metric) / time_ms(*other, metric)));
  }
  return logs;
}

/// Returns a microsecond as a fraction of the median time, or zero where that cannot matter.
double smallest_margin(const VariantResult& entry, Metric metric, Margins margins) {
  const auto is_long = [&](const Sample& one) {
    return one.run_ms * margins.share >= min_margin_ms;
  };
  return std::ranges::all_of(entry.samples, is_long)
             ? 0
             : min_margin_ms / median(times_ms(entry, metric));
}

}  // namespace

const char* name_of(Relation relation) {
  constexpr const char* names[] = {"faster", "slower", "equal", "unclear"};
  return names[static_cast<int>(relation)];
}

std::vector<double> times_ms(const VariantResult& entry, Metric metric) {
  std::vector<double> times;
  times.reserve(entry.samples.size());
  for (const Sample& sample : entry.samples) times.push_back(time_ms(sample, metric));
  return times;
}

Comparison compare(const VariantResult& first, const VariantResult& second, Metric metric,
                   Margins margins, double risk) {
  std::vector<double> logs;
  double lowest_worker = HUGE_VAL;
  double highest_worker = -HUGE_VAL;
  for (const auto& [worker, own] : paired_logs(first, second, metric)) {
    logs.insert(logs.end(), own.begin(), own.end());
    const double own_median = median(own);
    lowest_worker = std::min(lowest_worker, own_median);
    highest_worker = std::max(highest_worker, own_median);
  }
  if (logs.empty()) return {.ratio = {0, 1, HUGE_VAL}};

  const double margin = std::log1p(std::max({margins.share, smallest_margin(first, metric, margins),
                                             smallest_margin(second, metric, margins)}));
  const double difference = std::max(margin, std::log1p(margins.noise));
  const std::size_t rounds = logs.size();
  const Interval interval = median_interval(std::move(logs), risk);

  // Rounds within one process are not independent, so each worker must confirm the result.
  Comparison found{
      .ratio = {std::exp(interval.low), std::exp(interval.median), std::exp(interval.high)},
      .no_worse = interval.high <= margin && highest_worker <= margin,
      .workers_disagree = highest_worker - lowest_worker > 2 * margin,
      .rounds = rounds};
  if (interval.low > difference && lowest_worker > 0) {
    found.relation = Relation::slower;
  } else if (interval.high < -difference && highest_worker < 0) {
    found.relation = Relation::faster;
  } else if (found.no_worse && interval.low >= -margin && lowest_worker >= -margin) {
    found.relation = Relation::equal;
  }
  return found;
}

bool are_compared(const VariantRecord& a, const VariantRecord& b) {
  return a.name != b.name && ((a.subject && b.rival) || (b.subject && a.rival));
}

std::size_t comparisons_among(const std::vector<const VariantRecord*>& variants) {
  std::size_t pairs = 1;
  for (std::size_t i = 0; i < variants.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) pairs += are_compared(*variants[i], *variants[j]) ? 1 : 0;
  }
  return 2 * pairs;
}

}  // namespace assay
