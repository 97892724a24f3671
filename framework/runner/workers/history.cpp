#include "runner/workers/history.hpp"

#include <utility>

namespace assay {

void History::add(const std::string& variant, const WorkerClient& worker, int generation,
                  const Task& task, Duration took) {
  Record& record = records_[variant];
  if (record.worker != std::pair(&worker, generation)) record = {{&worker, generation}};
  if (record.runs.empty() || record.runs.back().task != task) record.runs.push_back({task});
  ++record.runs.back().count;
  record.runs.back().took += took;
  record.took += took;
  record.last_turn = ++turn_;
  for (; record.runs.size() > 1 && record.took > std::chrono::seconds(10); record.runs.pop_front())
    record.took -= record.runs.front().took;
}

std::vector<Task> History::take(const std::string& variant, const WorkerClient& worker,
                                int generation) {
  const Record record = std::exchange(records_[variant], {});
  std::vector<Task> tasks;
  if (record.worker != std::pair(&worker, generation)) return tasks;
  for (const Run& run : record.runs) tasks.insert(tasks.end(), run.count, run.task);
  return tasks;
}

std::string History::last_other(const std::string& variant, const WorkerClient& worker,
                                int generation) const {
  std::pair<std::uint64_t, std::string> last;
  for (const auto& [name, record] : records_) {
    if (name != variant && record.worker == std::pair(&worker, generation))
      last = std::max(last, {record.last_turn, name});
  }
  return last.second;
}

}  // namespace assay
