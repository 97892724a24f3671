// Catches a variant that keeps its answer while most of its input is unchanged.
#pragma once

#include "worker/check/trial.hpp"

namespace assay {

/// Runs the plan on the first draw with one element taken from the second. The operation has no
/// reference for that, so the caller then runs and judges the first draw itself. Returns false, and
/// runs nothing, if the case has no such input.
bool run_with_one_change(StagedCase& staged, Trial& trial, const Step& step);

}  // namespace assay
