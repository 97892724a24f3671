// Runs one variant on one case through every detector. docs/checker.md lists the steps.
#pragma once

#include "worker/check/trial.hpp"

namespace assay {

Checked check(StagedCase& staged, Plan& plan, Effort effort, const Announce& announce);

/// Runs the variant once and returns its result. An out-of-bounds write throws.
Array apply(StagedCase& staged, Plan& plan);
/// Judges the result of `apply`. The reference must have been computed before `apply` ran.
VariantResult judge_applied(StagedCase& staged, const Plan& plan);

}  // namespace assay
