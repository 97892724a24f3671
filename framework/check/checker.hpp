// One variant on one case, in poisoned and canaried buffers.
#pragma once

#include "check/plan.hpp"

namespace assay {

/// Prepares once and runs twice, over different poisons, and judges both runs.
Checked check(StagedCase& staged, Plan& plan);

/// Runs once, for the result, which is not judged. A write out of bounds throws.
Array apply(StagedCase& staged, Plan& plan);

}  // namespace assay
