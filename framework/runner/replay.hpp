// An evaluator that runs nothing and reads no clock, so that known times lead to a known verdict.
#pragma once

#include "runner/evaluator.hpp"

namespace assay {

/// Returns a variant's outcome on a case, with the samples to replay if it is timed there. They
/// are replayed in a cycle.
using Recording =
    std::function<VariantResult(const CaseResult& pending, const std::string& variant)>;

EvaluatorFactory replay(Recording recording, DeviceFacts device = {.model = "a replay"});

/// Finds each case by its key. A pair that `results` lacks is "not run".
Recording recording_of(const Results& results);

}  // namespace assay
