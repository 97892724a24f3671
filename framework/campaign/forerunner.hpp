// Checks CPU fields on a second thread, from the last one back, while a campaign goes forward.
// Much of a check waits on one thread of a plain variant. GPU fields are left to the campaign,
// since their leak detector reads the free memory of the whole device.
#pragma once

#include "campaign/lab.hpp"

#include <deque>
#include <mutex>
#include <span>
#include <thread>

namespace assay {

class Forerunner {
 public:
  /// It leaves the first CPU field alone, and does nothing if that is the only one. No case may be
  /// timed, or so large that it needs the memory to itself.
  Forerunner(std::span<const Field> fields, LabSettings settings);

  /// The field's first cases, checked: all of them, unless it has not begun that field, and then it
  /// never will, or unless the operation failed. Waits if it is at work there.
  std::vector<CaseResult> take(const Field& field);

 private:
  struct Job {
    const Field* field = nullptr;
    std::once_flag claim;
    std::vector<CaseResult> checked;
  };

  void work(Job& job, const std::stop_token& stop) const;

  LabSettings settings_;
  std::deque<Job> jobs_;
  std::jthread thread_;
};

}  // namespace assay
