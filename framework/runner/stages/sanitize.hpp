// Runs variants under NVIDIA's compute-sanitizer.
#pragma once

#include "runner/plan/run_plan.hpp"
#include "runner/workers/worker_client.hpp"

namespace assay {

/// Finds the program on the PATH or in the CUDA toolkit, or throws ASSAY_UNAVAILABLE.
std::string find_sanitizer();

/// Runs each variant once under each tool on every case that it has passed, and fails it on the
/// first case that a tool reports. It skips what `done` holds, and adds the rest to that.
/// `announce` is called before each run.
void sanitize(const std::string& program, Job& job, const WorkerOptions& options, SanitizedBy& done,
              const std::function<void(const std::string&)>& announce);

}  // namespace assay
