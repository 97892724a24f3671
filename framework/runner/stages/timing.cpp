#include "runner/stages/timing.hpp"

#include "analysis/keep_set.hpp"
#include "base/text.hpp"

namespace assay {
namespace {

constexpr int max_plain_rounds = 50;
constexpr int max_race_rounds = 3000;
constexpr int max_control_rounds = 24;

/// Gives each variant an equal share of the case's budget, in one worker.
void time_plainly(const Arena& arena, PlannedCase& planned, Variants variants) {
  const TimingOptions& options = arena.options;
  Visit visit(arena.evaluator, planned, options.visit);
  int taken = std::max(options.rounds, options.min_rounds) * options.repetitions;
  visit.take(variants, taken);
  if (options.rounds != 0) return;
  const double share_s = options.case_budget_s / static_cast<double>(variants.size());
  std::map<int, Variants> by_rounds;
  for (const SelectedVariant* variant : variants) {
    const double affordable = std::min<double>(share_s / visit.cost_s(*variant), max_plain_rounds);
    by_rounds[static_cast<int>(affordable) * options.repetitions].push_back(variant);
  }
  for (const auto& [rounds, finished] : by_rounds) {
    visit.take(variants, rounds - taken);
    taken = std::max(taken, rounds);
    std::erase_if(variants,
                  [&, &gone = finished](const SelectedVariant* v) { return contains(gone, v); });
  }
}

int least_rounds(const TimingOptions& options) {
  return std::max(options.rounds != 0 ? options.rounds : 2 * rounds_per_visit, options.min_rounds);
}

/// Staging a large case takes long, so its least rounds take two visits, and a fixed count 16 at
/// most.
int visit_length(const TimingOptions& options) {
  const int least = least_rounds(options);
  return std::min((least + 1) / 2,
                  std::max({rounds_per_visit, (options.min_rounds + 1) / 2, least / 16}));
}

/// The control is a subject, and the tuned one if there is a choice, since that is quick.
const SelectedVariant* control_among(const Variants& variants, const CaseResult& result) {
  if (std::ssize(result.control.samples) >= max_control_rounds) return nullptr;
  const SelectedVariant* control = nullptr;
  for (const SelectedVariant* variant : variants) {
    const VariantRecord& record = variant->record;
    if (result.control.variant.empty()
            ? record.subject && (control == nullptr || record.has("tuned"))
            : record.name == result.control.variant)
      control = variant;
  }
  return control;
}

void race(const Arena& arena, PlannedCase& planned, const Variants& variants, int rounds) {
  Visit(arena.evaluator, planned, arena.options.visit)
      .take(variants, rounds, control_among(variants, planned.result));
}

struct Heat {
  Variants variants;
  int rounds = rounds_per_visit;
};
/// By the case's index in the job.
using Heats = std::map<std::size_t, Heat>;

Heats unfinished_heats(const Arena& arena) {
  Heats heats;
  for (std::size_t i = 0; i < arena.job.cases.size(); ++i) {
    const CaseResult& result = arena.job.cases[i].result;
    const Variants variants = result.timed ? passers(arena.job, result) : Variants{};
    if (variants.empty()) continue;
    const int lacking = least_rounds(arena.options) - rounds_of(result, *variants[0]);
    // A GPU that is throttled all the time would never finish.
    if (lacking > 0 && result.throttled_rounds < 4 * least_rounds(arena.options))
      heats[i] = {variants, std::min(lacking, visit_length(arena.options))};
  }
  return heats;
}

Heats unclear_heats(const Arena& arena) {
  Job& job = arena.job;
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < job.cases.size(); ++i) {
    if (job.cases[i].result.timed) places[job.cases[i].result.key()] = i;
  }
  const Results results = arena.plan.results_for_verdicts();
  const Standings standings(results, job.operation->name, job.device);
  const JobTable& table = standings.table;
  Heats heats;
  for (std::size_t subject = 0; subject < table.variant_count(); ++subject) {
    if (!table.variant(subject).subject) continue;
    for (const Contest& contest : standings.open_contests(subject)) {
      for (const std::size_t c : table.passed_cases(contest.variant)) {
        if (contest.cover(c) != Cover::unknown) continue;
        for (const std::size_t rival : contest.unclear_rivals(c)) {
          const std::size_t rounds = table.compare(c, rival, contest.variant).run.rounds;
          if (rounds + table.case_at(c).throttled_rounds >= max_race_rounds) continue;
          Variants& variants = heats[places.at(table.case_at(c).key())].variants;
          for (const std::size_t v : {contest.variant, rival}) {
            const SelectedVariant* variant = &job.variant(table.variant(v).name);
            if (!contains(variants, variant)) variants.push_back(variant);
          }
        }
      }
    }
  }
  return heats;
}

}  // namespace

Variants passers(const Job& job, const CaseResult& result) {
  Variants variants;
  for (const SelectedVariant& variant : job.variants) {
    const VariantResult* entry = result.entry(variant.record.name);
    if (entry != nullptr && entry->outcome == Outcome::passed) variants.push_back(&variant);
  }
  return variants;
}

void time_case(const Arena& arena, PlannedCase& planned) {
  const TimingFilter& filter = arena.options.filter;
  const CaseResult& result = planned.result;
  Variants variants = passers(arena.job, result);
  std::erase_if(variants, [&](const SelectedVariant* variant) {
    return rounds_of(result, *variant) > 0 || (filter && !filter(variant->record.name, result));
  });
  if (variants.empty()) return;
  arena.job.has_subject() ? race(arena, planned, variants, visit_length(arena.options))
                          : time_plainly(arena, planned, variants);
}

void finish_races(const Arena& arena, double deadline_s, const Progress& progress) {
  const double start_s = arena.evaluator.now_s();
  while (arena.job.has_subject()) {
    Heats heats = unfinished_heats(arena);
    const bool optional = heats.empty();
    const auto is_late = [&] { return optional && arena.evaluator.now_s() >= deadline_s; };
    if (optional && arena.options.rounds == 0 && !is_late()) heats = unclear_heats(arena);
    if (heats.empty()) return;
    arena.evaluator.restart();
    for (const auto& [place, heat] : heats) {
      if (is_late()) return;
      PlannedCase& planned = arena.job.cases[place];
      progress(
          std::min((arena.evaluator.now_s() - start_s) / std::max(deadline_s - start_s, 1.0), 1.0),
          "racing " + planned.result.label);
      race(arena, planned, heat.variants, heat.rounds);
      arena.checkpoint();
    }
  }
}

}  // namespace assay
