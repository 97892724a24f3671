#include "runner/job_run.hpp"

#include "runner/stages/check.hpp"
#include "runner/stages/draw.hpp"
#include "runner/stages/search.hpp"
#include "runner/stages/shrink.hpp"
#include "runner/stages/support.hpp"

namespace assay {
namespace {

/// For the progress bar: a timed case takes far longer than one of a quick suite.
double weight_of(const PlannedCase& planned) {
  return planned.result.drawn ? 0 : planned.result.timed ? 200 : 1;
}
double drawing_weight(const Job& job) { return job.domain ? 800 : 0; }
double racing_weight(const Job& job) {
  return job.timed_domain ? 4000 : job.has_subject() ? 600 : 0;
}

/// An experiment has no --budget, and its races get this long for each case.
constexpr double experiment_case_s = 2;

}  // namespace

ProgressParts::ProgressParts(Observer& observer, const RunPlan& plan) : current_{&observer} {
  for (const Job& job : plan.jobs) {
    for (const PlannedCase& planned : job.cases) total_ += weight_of(planned);
    total_ += drawing_weight(job) + racing_weight(job);
  }
}

void JobRun::run() const {
  Evaluator& evaluator = arena.evaluator;
  Job& job = arena.job;
  const Results& header = arena.plan.header;
  CheckStage check(evaluator, job);
  const auto run_listed = [&](bool timed) {
    int count = 0;
    for (PlannedCase& planned : job.cases) {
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
  };
  run_listed(false);

  // Where rivals race, a budget that the user gives is for all, and the check may take a quarter.
  const bool races = request.races_rivals();
  const double budget_s = budget_share * request.budget_s.value_or(default_budget_s);
  DrawOptions drawing{
      .seed = request.cases.seed,
      .fills_budget = !races,
      .past_failures = request.past_failures,
      .shards = header.shards,
      .first_place = static_cast<int>(max_cases * 10 * (&job - arena.plan.jobs.data() + 1))};
  if (request.budget_s) drawing.budget_s = races ? budget_s / 4 : budget_s;
  const double start_s = evaluator.now_s();
  if (!header.searched_s.contains(job.key()))
    check_drawn_cases(evaluator, planner, job, drawing, progress.next(drawing_weight(job)),
                      arena.checkpoint);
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
