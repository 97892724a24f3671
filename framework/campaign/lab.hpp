// The workers of one field. It turns whatever happens in them into outcomes.
#pragma once

#include "campaign/history.hpp"
#include "campaign/schedule.hpp"
#include "worker/supervisor.hpp"

#include <functional>

namespace assay {

struct LabSettings {
  int gpu = 0;
  double timeout_s = 0;
  std::vector<std::string> launcher;  ///< See WorkerProcess.
};

/// A variant's result on the user's data.
struct Applied {
  Array result;
  Entry entry;
  std::string unjudged;  ///< Why the result was not judged; empty if it was.
};

/// A crash or a time-out counts only if it happens again, with the variant alone in a new worker.
///
/// Variants share a worker, and so its buffers, unless they link different builds of one library:
/// the loader would give both the build that came first.
class Lab {
 public:
  Lab(const Field& field, LabSettings settings);

  /// Empty if the device can be used.
  const std::string& unavailable() const { return unavailable_; }
  DeviceFacts describe_device(bool with_ceilings);

  /// Adds the variant's entry to `result`. Throws if it is the operation that fails.
  void check(const CaseSpec& spec, const Contestant& contestant, double repeat_ms,
             CaseResult& result);
  /// Adds a sample to `entry`, or fails it.
  void sample(const CaseSpec& spec, const Contestant& contestant, Timing timing, Entry& entry);
  /// Runs once. With `judged`, the reference and the judge each get one time-out.
  Applied apply(const CaseSpec& spec, const Contestant& contestant, bool judged);

  void replace_workers();
  /// The same, but it lets them end by themselves.
  void retire_workers();

 private:
  void assign_workers(const Field& field);
  /// Runs `task`, which stages the case and gives the variant one request.
  void attempt(const Contestant& contestant, Entry& entry,
               const std::function<void(Supervisor&)>& task);
  Entry ask(const Contestant& contestant, const Request& request, Transfers* transfers);

  LabSettings settings_;
  History history_;
  std::vector<Supervisor> workers_;
  std::map<std::string, std::size_t> worker_of_file_;  ///< The first, for a file that is not here.
  std::string unavailable_;
};

}  // namespace assay
