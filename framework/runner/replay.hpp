// An evaluator that runs nothing and reads no clock, so that known times lead to a known verdict.
#pragma once

#include "runner/evaluator.hpp"

namespace assay {

/// Returns a variant's outcome on a case, with the samples to replay if it is timed there. They
/// are replayed in a cycle.
using Recording =
    std::function<VariantResult(const CaseResult& pending, const std::string& variant)>;

/// Its time passes by the replayed samples, with 1 ms more for each, and 0.2 s for a restart.
EvaluatorFactory replay(Recording recording, DeviceFacts device = {.model = "a replay"},
                        std::function<ClockReading()> clock = {});

/// Finds each case by its key. A pair that `results` lacks is "not run".
Recording recording_of(const Results& results);

}  // namespace assay
