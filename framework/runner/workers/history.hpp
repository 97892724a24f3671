// Records each variant's recent tasks in its current worker. A crash can depend on them, so they
// are replayed to confirm it.
#pragma once

#include "runner/workers/worker_client.hpp"

#include <deque>

namespace assay {

/// One check of a case, or one sample.
struct Task {
  CaseSpec spec;
  std::optional<Timing> timing;  ///< It is set only for a sample.
  Effort effort;
  bool timed = false;

  bool operator==(const Task&) const = default;
};

/// A worker process is identified by its WorkerClient and that client's generation.
class History {
 public:
  using Duration = std::chrono::steady_clock::duration;

  void add(const std::string& variant, const WorkerClient& worker, int generation, const Task& task,
           Duration took);
  /// Removes and returns the variant's last ten seconds of tasks in that worker, in order.
  std::vector<Task> take(const std::string& variant, const WorkerClient& worker, int generation);
  /// Returns the last other variant that ran in that worker, or an empty string.
  std::string last_other(const std::string& variant, const WorkerClient& worker,
                         int generation) const;

 private:
  struct Run {
    Task task;
    int count = 0;
    Duration took{};
  };
  struct Record {
    std::pair<const WorkerClient*, int> worker;
    std::deque<Run> runs;
    Duration took{};
    std::uint64_t last_turn = 0;
  };

  std::map<std::string, Record> records_;
  std::uint64_t turn_ = 0;
};

}  // namespace assay
