// Checks the variants of a job on cases drawn from its operation's domain.
#pragma once

#include "runner/evaluator.hpp"
#include "runner/plan/planner.hpp"

namespace assay {

struct DrawOptions {
  std::uint64_t seed = 0;
  /// Without a budget, the schedule is run once, however long that takes.
  std::optional<double> budget_s;
  bool fills_budget = true;    ///< Otherwise the budget can only cut the schedule short.
  bool past_failures = false;  ///< A variant that has failed gets more cases all the same.
  Shards shards;
  int first_place = 0;
};

/// Adds the cases to the job. Which ones a variant gets depends only on the seed and on what it
/// supports. Those that the job has from a resumed run are not run again.
void check_drawn_cases(Evaluator& evaluator, Planner& planner, Job& job, const DrawOptions& options,
                       const Progress& progress, const std::function<void()>& after_each);

}  // namespace assay
