// A worker process, as its supervisor sees it.
#pragma once

#include "protocol/channel.hpp"

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>

namespace assay {

class WorkerProcess {
 public:
  /// `command` is the worker's program, after any tool to run it under.
  explicit WorkerProcess(std::vector<std::string> command);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  /// Kills it and its children, and waits until it has given back its memory.
  ~WorkerProcess();

  const Channel& channel() const { return *channel_; }

  /// For one message. It gives up once the worker has died, or has run for `timeout_s`. Time for
  /// which the job was suspended does not count.
  Patience patience(std::optional<double> timeout_s) const;

  /// Ends it if it has not ended, and says how it went: "was killed by SIGSEGV (...)".
  std::string end();
  /// Gives it so long to end by itself.
  void await(double seconds) const;

 private:
  /// For WEXITED or WSTOPPED.
  bool has(int state) const;

  pid_t id_ = 0;
  std::unique_ptr<Channel> channel_;
};

}  // namespace assay
