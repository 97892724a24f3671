// Which builds of the plugins a run uses.
#pragma once

#include "runner/plan/run_plan.hpp"
#include "runner/workers/worker_client.hpp"

namespace assay {

/// Fills in each variant's `hash`. With `dependencies` it also fills in `depends_on`, which takes
/// one worker per plugin.
void record_builds(std::vector<Job>& jobs, const WorkerOptions& options, bool dependencies);

/// The plugins of a run, as they were when it began. Each new worker loads them again.
class PluginFiles {
 public:
  explicit PluginFiles(const std::vector<Job>& jobs);
  /// Refuses to go on if one has since been rebuilt or removed.
  void require_unchanged() const;

 private:
  std::map<std::string, std::filesystem::file_time_type> times_;
};

}  // namespace assay
