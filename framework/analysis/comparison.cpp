#include "analysis/comparison.hpp"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

double time_ms(const Sample& sample, Metric metric) {
  return sample.run_ms + (metric == Metric::run ? 0 : sample.prepare_ms);
}

/// Returns the time ratios of the rounds in which both variants ran, sorted.
std::vector<double> paired_ratios(const VariantResult& first, const VariantResult& second,
                                  Metric metric) {
  std::vector<double> ratios;
  ratios.reserve(first.samples.size());
  auto other = second.samples.begin();
  for (const Sample& sample : first.samples) {
    while (other != second.samples.end() && other->round < sample.round) ++other;
    if (other != second.samples.end() && other->round == sample.round)
      ratios.push_back(time_ms(sample, metric) / time_ms(*other, metric));
  }
  std::ranges::sort(ratios);
  return ratios;
}

/// Returns the floor as a share of the median time, or zero where it is under the margin anyway.
double floor_share(const VariantResult& entry, Metric metric, const Rule& rule) {
  const auto is_long = [&](const Sample& one) { return one.run_ms * rule.margin >= rule.floor_ms; };
  return std::ranges::all_of(entry.samples, is_long)
             ? 0
             : rule.floor_ms / median(times_ms(entry, metric));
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

double win_risk_among(const Results& results, std::size_t cases) {
  // A false alarm of `compare` stops someone's work, so all its pairs and tests share 1%.
  const auto pairs =
      static_cast<double>(std::ranges::count_if(results.variants, &VariantRecord::is_old_build));
  return risk_of_each(2 * cases) * (pairs > 0 ? 0.1 / pairs : 1);
}

Rule rule_for(const Results& results, const std::string& operation, const std::string& device) {
  std::size_t cases = 0;
  bool searched = false;
  for (const CaseResult& result : results.cases) {
    if (!result.timed || result.operation != operation || result.device != device) continue;
    ++cases;
    searched = searched || result.drawn;
  }
  const Shards& shards = results.shards;
  if (!shards.held.empty()) cases = cases * shards.count / shards.held.size();
  if (searched) cases = std::max(confirmations_per_subject, shards.count);
  return {results.margin, results.floor_ms, win_risk_among(results, cases)};
}

Comparison compare(const VariantResult& first, const VariantResult& second, Metric metric,
                   const Rule& rule) {
  const std::vector<double> ratios = paired_ratios(first, second, metric);
  const Interval win = sequential_interval(ratios, rule.win_risk);
  const Interval cover = sequential_interval(ratios, rule.cover_risk);
  const double limit = 1 + std::max({rule.margin, floor_share(first, metric, rule),
                                     floor_share(second, metric, rule)});
  const bool no_worse = cover.high <= limit;
  return {.ratio = {win.low, win.median, cover.high},
          .relation = win.low > limit                      ? Relation::slower
                      : win.high < 1 / limit               ? Relation::faster
                      : no_worse && cover.low >= 1 / limit ? Relation::equal
                                                           : Relation::unclear,
          .no_worse = no_worse,
          .under_floor = win.median > 1 + rule.margin && win.median <= limit,
          .rounds = ratios.size()};
}

}  // namespace assay
