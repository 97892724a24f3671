#include "runner/stages/search_cases.hpp"

#include "analysis/cover.hpp"
#include "base/text.hpp"

namespace assay {

SearchCases::SearchCases(const Arena& arena) : arena_(arena) {
  for (std::size_t i = 0; i < arena.job.cases.size(); ++i) {
    const CaseResult& result = arena.job.cases[i].result;
    if (result.timed) places_[result.key()] = i;
    note_failures(result);
  }
}

void SearchCases::note_failures(const CaseResult& result) {
  for (const VariantResult& entry : result.entries) {
    if (is_failure(entry.outcome)) failed_[entry.variant] |= entry.outcome == Outcome::timed_out;
  }
}

bool SearchCases::can_race(const SelectedVariant& subject) const {
  const VariantRecord& record = subject.record;
  if (failed_.contains(record.name) && failed_.at(record.name)) return false;
  return !record.is_old_build() ||
         std::ranges::any_of(arena_.job.variants, [&](const SelectedVariant& v) {
           return v.record.name == record.successor && !failed_.contains(v.record.name);
         });
}

CaseResult& SearchCases::race(const PlannedCase& drawn, const Variants& subjects) {
  Job& job = arena_.job;
  const auto [place, is_new] = places_.emplace(drawn.result.key(), job.cases.size());
  if (is_new) job.cases.push_back(drawn);
  PlannedCase& planned = job.cases[place->second];
  CaseResult& result = planned.result;
  const std::size_t had = result.entries.size();
  for (const SelectedVariant& variant : job.variants) {
    const VariantRecord& record = variant.record;
    const bool wanted = std::ranges::any_of(subjects, [&](const SelectedVariant* subject) {
      return subject == &variant ||
             (subject->record.competes_with(record) && !failed_.contains(record.name));
    });
    if (!wanted || result.entry(record.name) != nullptr) continue;
    result.entries.push_back(arena_.evaluator.entry_for(planned, variant, {.once = true}));
  }
  if (result.entries.size() > had) {
    Variants variants = passers(job, result);
    Visit visit(arena_.evaluator, planned, arena_.options.visit);
    const int rounds = arena_.options.rounds != 0 ? arena_.options.rounds : rounds_per_visit;
    const int screening = arena_.options.rounds != 0 ? 0 : 2;
    visit.take(variants, screening, nullptr, false);
    std::erase_if(variants, [&](const SelectedVariant* v) {
      return screening > 0 && is_hopeless(*v, result);
    });
    visit.take(variants, rounds - screening);
  }
  note_failures(result);
  return result;
}

/// A mere rival is of no use on a case where another is far faster, and lacks nothing that it has.
bool SearchCases::is_hopeless(const SelectedVariant& rival, const CaseResult& result) const {
  const auto is_mere_rival = [](const VariantRecord& record) {
    return !record.subject && record.build_of.empty();
  };
  if (!is_mere_rival(rival.record) || rounds_of(result, rival) == 0) return false;
  return std::ranges::any_of(arena_.job.variants, [&](const SelectedVariant& other) {
    if (!is_mere_rival(other.record) || rounds_of(result, other) == 0) return false;
    const RivalComparison found =
        compare_rival(result, {&other.record, result.entry(other.record.name)},
                      {&rival.record, result.entry(rival.record.name)}, {.win_risk = 1});
    return found.lag() < 0.5 && found.lacks.none();
  });
}

const CaseResult& SearchCases::race_again(const std::string& key, const Variants& variants,
                                          bool afresh) {
  PlannedCase& planned = arena_.job.cases[places_.at(key)];
  CaseResult& result = planned.result;
  result.confirming = result.confirming || afresh;
  for (VariantResult& entry : result.entries) {
    if (afresh) entry.samples.clear();
  }
  Visit(arena_.evaluator, planned, arena_.options.visit)
      .take(afresh ? passers(arena_.job, result) : variants, rounds_per_visit);
  note_failures(result);
  return result;
}

}  // namespace assay
