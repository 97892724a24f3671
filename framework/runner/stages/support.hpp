// Finds the inputs that some of a job's variants take and others decline. They show whether
// dropping a variant would leave an input with none.
#pragma once

#include "runner/evaluator.hpp"
#include "runner/plan/planner.hpp"

namespace assay {

/// Asks every variant about the job's checked cases and a sample of the domain. For each set of
/// variants that alone takes some input, the job gets one such case, with every variant's outcome.
void compare_support(Evaluator& evaluator, Planner& planner, Job& job, std::uint64_t seed);

}  // namespace assay
