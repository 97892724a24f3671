// Keeps a run's results file up to date, and resumes from it.
#pragma once

#include "base/output.hpp"
#include "runner/plan/builds.hpp"

#include <chrono>

namespace assay {

class ResultsStore {
 public:
  /// Locks the file, which may be empty for none. With `resume` it copies the file's results into
  /// the plan. Otherwise it refuses a file that the run may not replace.
  ResultsStore(std::string file, RunPlan& plan, bool resume);

  /// An earlier run's file stays until this run has a result of its own.
  void save();
  /// Saves, unless checkpoints would then take over 5% of the run time.
  void checkpoint();
  bool kept_earlier_file() const { return keeps_earlier_file_; }

 private:
  void resume_from(const Results& earlier);

  std::string file_;
  RunPlan& plan_;
  PluginFiles plugin_files_;
  std::optional<WriteLock> lock_;
  bool keeps_earlier_file_ = false;
  std::chrono::steady_clock::duration time_saving_{};
  std::chrono::steady_clock::time_point next_checkpoint_;
};

}  // namespace assay
