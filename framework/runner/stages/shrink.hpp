// Looks for a small case on which a variant fails as it did on a larger one.
#pragma once

#include "runner/evaluator.hpp"
#include "runner/plan/planner.hpp"

namespace assay {

/// Shrinks the failures that a report shows. It lowers a case's sizes, which are its whole-number
/// parameters and extents such as 64x64, for as long as the same detector fires. The case that it
/// ends with is confirmed after a restart, and recorded in the failure's entry.
void shrink_failures(Evaluator& evaluator, Planner& planner, Job& job, const Progress& progress);

}  // namespace assay
