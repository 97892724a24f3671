// Runs variants under NVIDIA's compute-sanitizer.
#pragma once

#include "campaign/lab.hpp"

#include <span>

namespace assay {

/// The program: on the PATH, or in the CUDA toolkit. Throws ASSAY_UNAVAILABLE if it is in neither.
std::string find_sanitizer();

/// Runs each variant once under each tool on every case that it has passed, and fails it on the
/// first that a tool objects to. `results` are those of the field's cases. What `done` holds is
/// left out, and the rest is added to it. `announce` is told of each run before it starts.
void sanitize(const std::string& program, const Field& field, const LabSettings& settings,
              std::span<CaseResult> results, SanitizedBy& done,
              const std::function<void(const std::string&)>& announce);

}  // namespace assay
