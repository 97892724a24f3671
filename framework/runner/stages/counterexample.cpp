#include "runner/stages/counterexample.hpp"

#include "analysis/tuning.hpp"
#include "model/detectors.hpp"

namespace assay {
namespace {

constexpr std::ptrdiff_t least_survivors = 3;

/// Returns the cheapest checked case that each recommended setting failed, with the effort that
/// shows the failure. A hang is left out, since each costs a time-out.
std::map<PlannedCase*, Effort> counterexamples_in(Job& job) {
  std::map<PlannedCase*, Effort> found;
  for (const std::string& name : job.recommended) {
    PlannedCase* cheapest = nullptr;
    for (PlannedCase& planned : job.cases) {
      const VariantResult* entry = planned.result.entry(name);
      if (!planned.result.timed && entry != nullptr && is_failure(entry->outcome) &&
          entry->outcome != Outcome::timed_out &&
          (cheapest == nullptr || planned.cost < cheapest->cost))
        cheapest = &planned;
    }
    if (cheapest != nullptr)
      found[cheapest] = {.once = cheapest->result.entry(name)->detector == detector::judge};
  }
  return found;
}

}  // namespace

bool dismiss_refuted_finalists(const Arena& arena, double deadline_s) {
  Job& job = arena.job;
  const std::map<PlannedCase*, Effort> counterexamples = counterexamples_in(job);
  if (counterexamples.empty()) return false;
  const auto try_on_all = [&](const SelectedVariant& setting) {
    for (const auto& [planned, effort] : counterexamples) {
      if (planned->result.entry(setting.record.name) == nullptr)
        planned->result.entries.push_back(arena.evaluator.entry_for(*planned, setting, effort));
      if (is_failure(planned->result.entry(setting.record.name)->outcome)) return;
    }
  };

  Variants others;
  for (const SelectedVariant& setting : job.variants) {
    if (setting.record.finalist) try_on_all(setting);
    if (!setting.record.finalist) others.push_back(&setting);
  }
  const std::set<std::string> unsound = unsound_variants(arena.plan.results_for_verdicts());
  if (others.empty() || std::ranges::count_if(job.variants, [&](const SelectedVariant& setting) {
                          return setting.record.finalist && !unsound.contains(setting.record.name);
                        }) >= least_survivors)
    return false;

  // Those that the screening has timed would otherwise be the next finalists.
  std::ranges::stable_partition(others, [&](const SelectedVariant* setting) {
    return std::ranges::any_of(job.cases, [&](const PlannedCase& planned) {
      return planned.result.timed && planned.result.entry(setting->record.name) != nullptr;
    });
  });
  for (const SelectedVariant* setting : others) {
    if (arena.evaluator.now_s() < deadline_s) try_on_all(*setting);
  }
  for (SelectedVariant& setting : job.variants) setting.record.finalist = false;
  for (PlannedCase& planned : job.cases) planned.result.confirming = false;
  arena.plan.header.searched_s[job.key()] = 0;
  return true;
}

}  // namespace assay
