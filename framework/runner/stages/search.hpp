// Searches a job's domain for the cases on which its subjects win: it draws, climbs and confirms.
#pragma once

#include "runner/plan/planner.hpp"
#include "runner/stages/timing.hpp"

namespace assay {

inline constexpr double default_budget_s = 60;

/// Adds the cases to the job, and goes on from those that it has. It stops when the verdicts are
/// known, or when the search has had `budget_s` in all, of which the check has taken `checked_s`.
void search(const Arena& arena, Planner& planner, double budget_s, double checked_s,
            const Progress& progress);

}  // namespace assay
