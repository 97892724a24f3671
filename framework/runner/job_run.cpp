#include "runner/job_run.hpp"

#include "analysis/tuning.hpp"
#include "runner/stages/check.hpp"
#include "runner/stages/counterexample.hpp"
#include "runner/stages/draw.hpp"
#include "runner/stages/search.hpp"
#include "runner/stages/shrink.hpp"
#include "runner/stages/support.hpp"
#include "runner/stages/tune.hpp"

namespace assay {
namespace {

/// For the progress bar: a timed case takes far longer than one of a quick suite.
double weight_of(const PlannedCase& planned) {
  return planned.result.drawn ? 0 : planned.result.timed ? 200 : 1;
}
double drawing_weight(const Job& job) { return job.domain ? 800 : 0; }
double racing_weight(const Job& job) {
  return job.timed_domain || job.tunes ? 4000 : job.has_subject() ? 600 : 0;
}

/// An experiment has no --budget, and its races get this long for each case.
constexpr double experiment_case_s = 2;

}  // namespace

ProgressParts::ProgressParts(Observer& observer, const RunPlan& plan) : current_{&observer} {
  for (const Job& job : plan.jobs) {
    for (const PlannedCase& planned : job.cases)
      total_ += job.tunes && planned.result.timed ? 0 : weight_of(planned);
    total_ += drawing_weight(job) + racing_weight(job);
  }
}

int JobRun::run_listed(bool timed) const {
  CheckStage check(arena.evaluator, arena.job);
  int count = 0;
  for (PlannedCase& planned : arena.job.cases) {
    if (planned.result.timed != timed || planned.result.drawn) continue;
    check.complete(planned, progress.next(weight_of(planned)));
    if (timed) {
      progress.current()(0.5, "timing " + planned.result.label);
      time_case(arena, planned);
    }
    arena.checkpoint();
    ++count;
  }
  return count;
}

void JobRun::check_drawn(std::optional<double> budget_s, bool fills_budget) const {
  Job& job = arena.job;
  DrawOptions drawing{
      .seed = request.cases.seed,
      .fills_budget = fills_budget,
      .past_failures = request.past_failures,
      .shards = arena.plan.header.shards,
      .first_place = static_cast<int>(max_cases * 10 * (&job - arena.plan.jobs.data() + 1))};
  drawing.budget_s = budget_s;
  check_drawn_cases(arena.evaluator, planner, job, drawing, progress.next(drawing_weight(job)),
                    arena.checkpoint);
}

// A setting that fails its check leaves the rule, which may then recommend others.
void JobRun::tune() const {
  Job& job = arena.job;
  const std::optional<double> check_s =
      request.budget_s ? std::optional(*request.budget_s / 4) : std::nullopt;
  const double race_s = request.budget_s.value_or(default_budget_s) - check_s.value_or(0);
  race_settings(arena, planner, race_s, progress.next(racing_weight(job)));
  int new_starts = 0;
  for (std::set<std::string> checked;; checked.merge(job.recommended)) {
    const Results results = arena.plan.results_for_verdicts();
    if (const auto tuning = tuning_of(results)) {
      for (const std::size_t setting : tuning->recommended()) {
        const std::string& name = tuning->settings[setting]->name;
        if (!checked.contains(name)) job.recommended.insert(name);
      }
    }
    if (job.recommended.empty()) return;
    run_listed(false);
    check_drawn(check_s, false);
    if (new_starts < 2 && dismiss_refuted_finalists(arena, arena.evaluator.now_s() + race_s / 4)) {
      ++new_starts;
      race_settings(arena, planner, race_s / 2, progress.current());
    }
  }
}

void JobRun::run() const {
  if (arena.job.tunes) return tune();
  Evaluator& evaluator = arena.evaluator;
  Job& job = arena.job;
  run_listed(false);

  // Where rivals race, a budget that the user gives is for all, and the check may take a quarter.
  const bool races = request.races_rivals();
  const double budget_s = budget_share * request.budget_s.value_or(default_budget_s);
  const double start_s = evaluator.now_s();
  if (!arena.plan.header.searched_s.contains(job.key()))
    check_drawn(request.budget_s ? std::optional(races ? budget_s / 4 : budget_s) : std::nullopt,
                !races);
  if (races && request.shard <= 1) compare_support(evaluator, planner, job, request.cases.seed);
  const double checked_s =
      request.budget_s ? std::min(evaluator.now_s() - start_s, budget_s / 4) : 0;

  if (job.timed_domain) {
    search(arena, planner, budget_s, checked_s, progress.next(racing_weight(job)));
  } else {
    const double timing_start_s = evaluator.now_s();
    const int cases = run_listed(true);
    finish_races(arena,
                 races ? timing_start_s + budget_s - checked_s
                       : evaluator.now_s() + experiment_case_s * cases,
                 progress.next(racing_weight(job)));
  }
  shrink_failures(evaluator, planner, job, progress.current());
}

}  // namespace assay
