// Times the variants of a case in paired rounds: each runs once per round, in a random order.
#pragma once

#include "runner/evaluator.hpp"
#include "runner/observer.hpp"

namespace assay {

/// Says whether a variant is to be timed on a case.
using TimingFilter = std::function<bool(const std::string& variant, const CaseResult&)>;

struct TimingOptions {
  std::uint64_t seed = 0;
  bool warm_cache = false;
  int min_rounds = 0;   ///< See min_rounds_for.
  int rounds = 0;       ///< Zero fits them to the budget.
  double budget_s = 0;  ///< The time budget per case.
  int repetitions = 1;  ///< Multiplies the rounds.
  TimingFilter filter;  ///< If it is empty, all are timed.
};

/// Returns the fewest rounds that give a finite interval for every comparison in these jobs.
int min_rounds_for(const std::vector<Job>& jobs);

/// Times the variants that passed, unless they have their samples already. If one is a subject, the
/// rounds are split between two workers, and the fastest subject is timed twice as a control.
void time_case(Evaluator& evaluator, const Job& job, PlannedCase& planned,
               const TimingOptions& options, const Progress& progress);

}  // namespace assay
