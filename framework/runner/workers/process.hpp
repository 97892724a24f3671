// The parent's handle to a worker process.
#pragma once

#include "protocol/channel.hpp"

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>

namespace assay {

class WorkerProcess {
 public:
  /// `command` is the worker's program, after any tool to run it under. `preloaded` is a library to
  /// load before any other, or empty.
  WorkerProcess(std::vector<std::string> command, const std::string& preloaded);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  /// Kills the worker and its children, and waits until its memory is released.
  ~WorkerProcess();

  const Channel& channel() const { return *channel_; }

  /// Returns the wait policy for one message: give up once the worker has died or has run for
  /// `timeout_s`. Time spent suspended does not count.
  Patience patience(std::optional<double> timeout_s) const;

  /// Kills the worker if it is still running, and says how it ended, as in "exited with status 1".
  std::string end();
  /// Waits up to `seconds` for the worker to exit.
  void await(double seconds) const;

 private:
  /// `state` is WEXITED or WSTOPPED.
  bool has(int state) const;

  pid_t id_ = 0;
  std::unique_ptr<Channel> channel_;
};

}  // namespace assay
