// One variant on one case, through every detector. docs/checker.md lists the steps.
#pragma once

#include "worker/check/trial.hpp"

namespace assay {

/// `repeat_ms` is the time to spend on running one plan over and over.
Checked check(StagedCase& staged, Plan& plan, double repeat_ms, const Announce& announce);

/// Runs once, for the result. A write out of bounds throws.
Array apply(StagedCase& staged, Plan& plan);
/// Judges what `apply` returned. The reference must have been made before that.
VariantResult judge_applied(StagedCase& staged, const Plan& plan);

}  // namespace assay
