#include "analysis/verdict.hpp"

#include "analysis/features.hpp"
#include "base/text.hpp"

#include <cmath>
#include <set>

namespace assay {
namespace {

Contest by_time_alone(Contest contest) {
  contest.ignored.set();
  return contest;
}

/// The reason is what all the rivals that are not slower lack. If there is no such thing, it is
/// what the fastest of them lacks, which comes first.
std::vector<Merit> merits_over(const std::vector<RivalComparison>& rivals, Axes ignored) {
  if (rivals.empty()) return {};
  if (!rivals[0].passed) return {Merit::support};
  const auto keeps_up = [](const RivalComparison& rival) { return rival.passed && !rival.slower; };
  const auto fastest = std::ranges::find_if(rivals, keeps_up);
  if (fastest == rivals.end()) return {Merit::speed};
  Axes lacked = ~ignored;
  for (const RivalComparison& rival : rivals) {
    if (keeps_up(rival)) lacked &= rival.lacks;
  }
  if (lacked.none()) lacked = fastest->lacks & ~ignored;

  std::vector<Merit> merits;
  for (const auto& [axis, merit] : {std::pair(axis_workspace, Merit::memory),
                                    {axis_deterministic, Merit::determinism},
                                    {axis_accuracy, Merit::accuracy}}) {
    if (lacked[axis]) merits.push_back(merit);
  }
  return merits;
}

CaseVerdict evidence(const Contest& contest, std::size_t c) {
  const CaseResult& result = contest.table->case_at(c);
  CaseVerdict verdict{&result, contest.cover(c), by_time_alone(contest).lead(c)};
  for (const std::size_t rival : contest.rivals)
    verdict.rivals.push_back(contest.table->compare(c, rival, contest.variant));
  std::ranges::sort(verdict.rivals, {}, [&](const RivalComparison& one) {
    return std::tuple(one.cover(contest.ignored) != Cover::yes, one.passed ? one.lag() : HUGE_VAL,
                      std::string_view(one.rival.record->name));
  });
  if (verdict.cover == Cover::no) verdict.merits = merits_over(verdict.rivals, contest.ignored);
  if (result.drawn && !result.confirming && verdict.merits.empty() && !verdict.rivals.empty())
    verdict.rivals.resize(1);
  return verdict;
}

Survey survey_of(const Contest& contest, const std::vector<CaseVerdict>& cases) {
  const Rule& rule = contest.table->rule();
  const auto [draws, uncovered] = contest.draws();
  Survey survey{
      .draws = draws, .uncovered = uncovered, .niche_bound = niche_bound(uncovered, draws)};
  std::vector<const CaseResult*> raced;
  std::vector<bool> won;
  std::vector<double> leads;
  double log_loss = 0;
  for (const CaseVerdict& one : cases) {
    const int times = one.result->draws_for(contest.table->variant(contest.variant).name);
    if (std::isinf(one.lead)) {
      survey.alone += times;
      continue;
    }
    raced.push_back(one.result);
    won.push_back(one.lead > 1 + rule.margin);
    survey.fastest += won.back() ? times : 0;
    log_loss += times * std::log(std::max(one.lead, 1.0));
    if (times > 0) leads.push_back(one.lead);
  }
  survey.region = region_of(raced, won);
  survey.removal_cost = std::expm1(log_loss / std::max(draws - survey.alone, 1));
  std::ranges::sort(leads);
  survey.typical = sequential_interval(leads, rule.win_risk);
  return survey;
}

void name_absent_rivals(const Standings& standings, std::size_t subject, Verdict& verdict) {
  const JobTable& table = standings.table;
  for (std::size_t other = 0; other < table.variant_count(); ++other) {
    const VariantRecord& record = table.variant(other);
    if (!verdict.subject->competes_with(record)) continue;
    if (table.is_broken(other)) {
      verdict.broken_rivals.push_back(record.name);
    } else if (!table.is_sound(other)) {
      verdict.impossible_rivals.push_back(record.name);
    } else if (standings.keep.is_dropped(subject) && standings.keep.is_dropped(other)) {
      continue;
    } else if (standings.keep.are_tied(subject, other)) {
      verdict.tied_rivals.push_back(record.name);
    } else if (standings.keep.is_dropped(other)) {
      verdict.dropped_rivals.push_back(record.name);
    }
  }
}

Verdict verdict_on(const Standings& standings, std::size_t subject) {
  const JobTable& table = standings.table;
  const Decision decision = standings.keep.decision(subject);
  const Contest all = standings.keep.against_all(subject);
  const bool beats_all = decision == Decision::keep && all.is_won();
  const Contest contest = beats_all ? all : standings.keep.against_kept(subject);
  Verdict verdict{.subject = &table.variant(subject),
                  .decision = table.is_broken(subject) ? Decision::broken : decision,
                  .where_it_passes = decision,
                  .by_speed_alone = standings.by_speed.decision(subject),
                  .ignored = contest.ignored,
                  .handled_alone = all.handled_alone(),
                  .not_run = table.not_run(subject),
                  .impossible = table.impossible_case(subject)};
  name_absent_rivals(standings, subject, verdict);
  std::set<Merit> merits;
  for (const std::size_t c : table.passed_cases(subject)) {
    const CaseVerdict& one = verdict.cases.emplace_back(evidence(contest, c));
    merits.insert(one.merits.begin(), one.merits.end());
  }
  if (!verdict.handled_alone.empty()) merits.insert(Merit::support);
  if (!beats_all) merits = {Merit::replacing};
  if (all.rivals.empty()) merits = {Merit::no_rival};
  if (decision == Decision::keep) verdict.merits.assign(merits.begin(), merits.end());
  if (table.is_searched()) verdict.survey = survey_of(contest, verdict.cases);
  return verdict;
}

}  // namespace

const char* name_of(Merit merit) {
  constexpr const char* names[] = {"speed",   "memory",    "determinism", "accuracy",
                                   "support", "replacing", "no rival"};
  return names[static_cast<int>(merit)];
}

const CaseVerdict* Verdict::best_case() const {
  const auto rank = [&](const CaseVerdict& one) {
    const bool shows_merit = !merits.empty() && contains(one.merits, merits[0]);
    const bool by_size = shows_merit && merits[0] != Merit::speed;
    return std::tuple(shows_merit, std::isfinite(one.lead),
                      by_size ? one.result->work.items : one.lead);
  };
  return cases.empty() ? nullptr : &*std::ranges::max_element(cases, {}, rank);
}

std::vector<Verdict> decide(const Results& results) {
  std::map<const VariantRecord*, Verdict> by_subject;  // In the order of the results' variants.
  for (const VariantRecord& member : results.variants) {
    if (!member.subject || by_subject.contains(&member)) continue;
    const Standings standings(results, member.operation, member.device);
    for (std::size_t v = 0; v < standings.table.variant_count(); ++v) {
      const VariantRecord& record = standings.table.variant(v);
      if (record.subject) by_subject.emplace(&record, verdict_on(standings, v));
    }
  }
  std::vector<Verdict> verdicts;
  verdicts.reserve(by_subject.size());
  for (auto& [subject, verdict] : by_subject) verdicts.push_back(std::move(verdict));
  return verdicts;
}

}  // namespace assay
