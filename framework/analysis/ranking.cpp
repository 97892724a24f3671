#include "analysis/ranking.hpp"

namespace assay {
namespace {

/// A file of format 1 may have only five samples, all of which must then agree.
constexpr double risk_of_five = 0.1;

}  // namespace

std::vector<Ranking> rankings_of(const JobTable& table) {
  std::vector<Ranking> rankings;
  for (std::size_t c = 0; c < table.case_count(); ++c) {
    const CaseResult& result = table.case_at(c);
    std::vector<std::pair<const VariantResult*, bool>> timed;  // With whether it is sound.
    const VariantResult* best = nullptr;
    for (std::size_t v = 0; v < table.variant_count(); ++v) {
      const VariantResult* entry = result.entry(table.variant(v).name);
      if (entry == nullptr || entry->samples.empty()) continue;
      timed.emplace_back(entry, table.is_sound(v));
      if (table.is_sound(v) &&
          (best == nullptr || compare(*entry, *best, Metric::run, table.rule()).ratio.median < 1))
        best = entry;
    }
    if (best == nullptr) continue;
    Ranking& ranking = rankings.emplace_back(Ranking{&result, best->variant, true});
    for (const auto& [entry, sound] : timed) {
      Rule rule = table.rule();
      if (result.control.variant.empty() && !result.drawn &&
          std::ssize(entry->samples) < min_rounds(rule.win_risk))
        rule.win_risk = risk_of_five;
      const Comparison found = compare(*entry, *best, Metric::run, rule);
      ranking.ratios[entry->variant] = found.ratio.median;
      if (entry != best && sound && found.relation != Relation::slower) ranking.clear = false;
    }
  }
  return rankings;
}

}  // namespace assay
