// Screens a job's settings on a few cases, and races the finalists afresh on many.
#pragma once

#include "runner/plan/planner.hpp"
#include "runner/stages/timing.hpp"

namespace assay {

/// The cases are the job's timed ones, or are drawn from its timed domain. A run that was cut short
/// goes on with what is left of `budget_s`.
void race_settings(const Arena& arena, Planner& planner, double budget_s, const Progress& progress);

}  // namespace assay
