#include "analysis/regression.hpp"

#include "base/text.hpp"
#include "model/plugin_info.hpp"

#include <assay/error.hpp>

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

constexpr std::size_t samples_needed = 5;

/// Falls back to the samples' full range if they are too few for an interval at this risk.
Interval interval_of(const VariantResult& entry, Metric metric, double risk) {
  const std::vector<double> times = times_ms(entry, metric);
  const Interval interval = median_interval(times, risk);
  if (std::isfinite(interval.high)) return interval;
  return {std::ranges::min(times), interval.median, std::ranges::max(times)};
}

bool lies_above(const Interval& a, const Interval& b, const Rule& rule) {
  return a.low > b.high + std::max(rule.margin * b.high, rule.floor_ms);
}

void classify(Change& change, const Rule& rule) {
  const bool passed = change.before->outcome == Outcome::passed;
  if (passed != (change.after->outcome == Outcome::passed)) {
    change.kind = passed ? ChangeKind::lost_pass : ChangeKind::gained_pass;
    return;
  }
  if (std::min(change.before->samples.size(), change.after->samples.size()) < samples_needed)
    return;
  for (const Metric metric : {Metric::run, Metric::prepare_and_run}) {
    const Interval before = interval_of(*change.before, metric, rule.win_risk);
    const Interval after = interval_of(*change.after, metric, rule.win_risk);
    const ChangeKind kind = lies_above(after, before, rule)   ? ChangeKind::slower
                            : lies_above(before, after, rule) ? ChangeKind::faster
                                                              : ChangeKind::none;
    if (kind >= change.kind) continue;
    change.kind = kind;
    change.metric = metric;
  }
}

void warn_of_set_up(const Results& before, const Results& after,
                    std::vector<std::string>& warnings) {
  for (const auto& [device, now] : after.devices) {
    const auto then = before.devices.find(device);
    if (then == before.devices.end()) continue;
    if (then->second.model != now.model) {
      warnings.push_back(
          concat("the hardware differs: ", then->second.model, " before, and ", now.model, " now"));
      continue;
    }
    for (const auto& [key, was] : then->second.details) {
      const auto is = now.details.find(key);
      if (is != now.details.end() && is->second != was)
        warnings.push_back(concat("the machine differs: ", device, " ", key, " was ", was,
                                  ", and is ", is->second));
    }
  }
  if (before.warm_cache != after.warm_cache) warnings.emplace_back("the runs differ in --cache");
  if (before.seed != after.seed) warnings.emplace_back("the runs differ in --seed");
}

}  // namespace

const char* name_of(ChangeKind kind) {
  constexpr const char* names[] = {"lost its pass", "slower", "faster", "passes now",
                                   "no change shown"};
  return names[static_cast<int>(kind)];
}

Changes changes_between(const Results& before, const Results& after, double margin,
                        double floor_ms) {
  Changes changes{.margin = margin};
  warn_of_set_up(before, after, changes.warnings);
  std::map<std::string, std::size_t> missing;
  std::size_t timed = 0;
  std::size_t too_few = 0;
  std::size_t other_clock = 0;
  std::map<std::string, const CaseResult*> by_key;
  for (const CaseResult& result : after.cases) by_key[result.key()] = &result;
  for (const CaseResult& then : before.cases) {
    const CaseResult* now = by_key[then.key()];
    for (const VariantResult& entry : then.entries) {
      const VariantResult* later =
          now != nullptr && now->is_same_case(then) ? now->entry(entry.variant) : nullptr;
      if (later == nullptr) {
        ++missing[entry.variant];
        continue;
      }
      changes.entries.push_back({now, &entry, later});
      if (entry.samples.empty() || later->outcome != Outcome::passed) continue;
      ++(std::min(entry.samples.size(), later->samples.size()) < samples_needed ? too_few : timed);
      if (now->wall_clock != then.wall_clock) ++other_clock;
    }
  }
  // Each timed result has two metrics, with two intervals per metric.
  for (Change& change : changes.entries)
    classify(change, {margin, floor_ms, risk_of_each(4 * timed)});

  for (const VariantRecord& variant : before.variants) {
    if (find_by_name(after.variants, variant.name) == nullptr) {
      changes.vanished.push_back(variant.name);
    } else if (missing.contains(variant.name)) {
      changes.warnings.push_back(concat("the new run lacks ", variant.name, " on ",
                                        counted(missing[variant.name], "case")));
    }
  }
  if (too_few > 0)
    changes.warnings.push_back(concat("too few samples to compare ", counted(too_few, "time")));
  if (other_clock > 0) {
    changes.warnings.push_back(
        concat("only one of the runs used the wall clock for ", counted(other_clock, "time")));
  }
  return changes;
}

}  // namespace assay
