// Times the cases that a run names. For a verdict they are raced until the answer is known.
#pragma once

#include "runner/observer.hpp"
#include "runner/stages/visit.hpp"

namespace assay {

/// Says whether a variant is to be timed on a case.
using TimingFilter = std::function<bool(const std::string& variant, const CaseResult&)>;

struct TimingOptions {
  VisitOptions visit;
  int min_rounds = 0;        ///< The fewest rounds that can show a win.
  int rounds = 0;            ///< If it is not zero, it fixes the number of rounds.
  double case_budget_s = 0;  ///< The time per case where there is no verdict to settle.
  int repetitions = 1;       ///< Multiplies the rounds, likewise.
  TimingFilter filter;       ///< If it is empty, all are timed.
};

/// What a race or a search works on.
struct Arena {
  Evaluator& evaluator;
  RunPlan& plan;
  Job& job;
  TimingOptions options;
  std::function<void()> checkpoint;
};

/// Returns the variants that have passed the case.
Variants passers(const Job& job, const CaseResult& result);

/// Times a case that has just been checked, unless it has its samples. If the job has a subject,
/// these are only the first rounds of a race.
void time_case(const Arena& arena, PlannedCase& planned);

/// Visits the cases again, each time in a new worker, until all have their least rounds. It then
/// goes on with the comparisons that a verdict still waits for, until the evaluator's time is
/// `deadline_s`.
void finish_races(const Arena& arena, double deadline_s, const Progress& progress);

}  // namespace assay
