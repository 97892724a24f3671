#include "analysis/job_table.hpp"

#include "analysis/measures.hpp"

#include <cmath>

namespace assay {

JobTable::JobTable(const Results& results, const std::string& operation, const std::string& device)
    : rule_(rule_for(results, operation, device)) {
  const auto belongs = [&](const auto& item) {
    return item.operation == operation && item.device == device;
  };
  for (const VariantRecord& variant : results.variants) {
    if (belongs(variant)) variants_.push_back({&variant});
  }
  for (const CaseResult& result : results.cases) {
    if (!belongs(result)) continue;
    for (Column& column : variants_) {
      const VariantResult* entry = result.entry(column.record->name);
      const auto has = [&](Outcome outcome) {
        return entry != nullptr && entry->outcome == outcome;
      };
      column.broken = column.broken || (entry != nullptr && is_failure(entry->outcome));
      if (!result.timed) continue;
      column.results.push_back(entry);
      if (has(Outcome::passed)) column.passed.push_back(cases_.size());
      if (has(Outcome::passed) && is_impossibly_fast(results, result, *entry))
        column.impossible = &result;
      if (has(Outcome::not_run)) column.not_run.push_back(&result);
    }
    if (result.timed) {
      cases_.push_back(&result);
      searched_ = searched_ || result.drawn;
    } else if (std::ranges::count(result.entries, Outcome::unsupported, &VariantResult::outcome) >
               0) {
      declined_.push_back(&result);
    }
  }
  sort_by_preference();
}

void JobTable::sort_by_preference() {
  for (std::size_t c = 0; c < cases_.size(); ++c) {
    std::vector<std::pair<double, Column*>> logs;
    for (Column& column : variants_) {
      const VariantResult* entry = column.results[c];
      if (entry == nullptr || entry->samples.empty()) continue;
      const double both_metrics =
          median(times_ms(*entry, Metric::run)) * median(times_ms(*entry, Metric::prepare_and_run));
      logs.emplace_back(std::log(std::max(both_metrics, 1e-300)) / 2, &column);
    }
    const double best = logs.empty() ? 0 : std::ranges::min(logs).first;
    for (const auto& [log, column] : logs)
      column->slowness += (log - best) / static_cast<double>(column->passed.size());
  }

  // Noise must not decide between equals: two runs could then each drop the other's subject.
  constexpr double same_speed = 0.005;
  std::ranges::sort(variants_, {}, &Column::slowness);
  for (auto first = variants_.begin(); first != variants_.end();) {
    const auto last = std::find_if(first + 1, variants_.end(), [&](const Column& column) {
      return column.slowness > first->slowness + same_speed;
    });
    std::ranges::sort(first, last, {}, [](const Column& column) { return column.record->name; });
    first = last;
  }
}

std::vector<std::size_t> JobTable::sound_rivals(std::size_t v) const {
  std::vector<std::size_t> rivals;
  for (std::size_t other = 0; other < variant_count(); ++other) {
    if (variant(v).competes_with(variant(other)) && is_sound(other)) rivals.push_back(other);
  }
  return rivals;
}

const RivalComparison& JobTable::compare(std::size_t c, std::size_t rival, std::size_t v) const {
  const auto [known, is_new] =
      compared_.try_emplace((c * variant_count() + rival) * variant_count() + v);
  if (is_new) {
    known->second = compare_rival(*cases_[c], {&variant(rival), variants_[rival].results[c]},
                                  {&variant(v), variants_[v].results[c]}, rule_);
  }
  return known->second;
}

}  // namespace assay
