// What each variant has lately been asked in its present worker. A crash can depend on that, so it
// is asked again when the crash is to be confirmed.
#pragma once

#include "runner/workers/worker_client.hpp"

#include <deque>

namespace assay {

/// One check of a case, or one sample.
struct Task {
  CaseSpec spec;
  std::optional<Timing> timing;  ///< Of a sample.
  double repeat_ms = 0;
  bool timed = false;

  bool operator==(const Task&) const = default;
};

/// A worker is known by its supervisor and that one's generation.
class History {
 public:
  using Duration = std::chrono::steady_clock::duration;

  void add(const std::string& variant, const WorkerClient& worker, int generation, const Task& task,
           Duration took);
  /// The variant's last ten seconds of tasks in that worker, in order. They are then forgotten.
  std::vector<Task> take(const std::string& variant, const WorkerClient& worker, int generation);
  /// The last other variant to have run in that worker; empty if none did.
  std::string last_but(const std::string& variant, const WorkerClient& worker,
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
