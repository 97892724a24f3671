// Creates plans in spare workers, so that whatever they compile is in its cache on disk.
#pragma once

#include "runner/workers/worker_client.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace assay {

/// Nothing is judged, and a worker that fails only stops helping. Destruction ends the workers, and
/// drops the plans that they have not begun.
class Rehearsal {
 public:
  Rehearsal(const WorkerOptions& options, const std::string& device);

  void add(const CaseSpec& spec, const VariantSpec& variant);
  /// Waits until every worker has run out of plans, or has failed.
  void finish();

 private:
  void help(WorkerClient worker, const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::pair<CaseSpec, VariantSpec>> plans_;
  bool is_complete_ = false;
  std::vector<std::jthread> helpers_;
};

}  // namespace assay
