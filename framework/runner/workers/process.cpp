#include "runner/workers/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

namespace assay {
namespace {

/// LD_PRELOAD cannot hold a path with a blank or a colon, so the library goes by a descriptor.
constexpr int preloaded_descriptor = worker_descriptor + 1;

std::vector<std::string> worker_environment(bool preloads) {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!preloads || !std::string_view(*variable).starts_with("LD_PRELOAD="))
      variables.emplace_back(*variable);
  }
  const char* others = std::getenv("LD_PRELOAD");
  if (preloads)
    variables.push_back(fmt::format("LD_PRELOAD=/proc/self/fd/{}:{}", preloaded_descriptor,
                                    others != nullptr ? others : ""));
  return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

}  // namespace

WorkerProcess::WorkerProcess(std::vector<std::string> command, const std::string& preloaded) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a socket for a worker");
  }
  channel_ = std::make_unique<Channel>(ends[0]);
  const Channel theirs(ends[1]);

  // What a plugin prints goes to stderr, and so stays out of the results.
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], worker_descriptor);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  if (!preloaded.empty())
    posix_spawn_file_actions_addopen(&actions, preloaded_descriptor, preloaded.c_str(), O_RDONLY,
                                     0);
  command.emplace_back("serve");
  const std::string& program = command[0];
  std::vector<std::string> variables = worker_environment(!preloaded.empty());
  const int error = posix_spawnp(&id_, program.c_str(), &actions, nullptr,
                                 pointers_to(command).data(), pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot start " + program);
}

WorkerProcess::~WorkerProcess() {
  if (id_ != 0) end();
}

bool WorkerProcess::has(int state) const {
  siginfo_t found{};
  return waitid(P_PID, id_, &found, state | WNOHANG | WNOWAIT) == 0 && found.si_pid != 0;
}

Patience WorkerProcess::patience(std::optional<double> timeout_s) const {
  // A variant can stop its own worker, so the time spent stopped is limited too.
  constexpr double max_stopped_ms = 60e3;
  const double max_ms = timeout_s.value_or(HUGE_VAL) * 1e3;
  const double interval_ms = std::ceil(std::min(max_ms / 4, 50.0));
  // Counting intervals instead of reading a clock makes any suspension cost at most one interval.
  return {std::chrono::milliseconds(static_cast<int>(interval_ms)),
          [=, this, running_ms = 0.0, stopped_ms = 0.0]() mutable {
            if (has(WEXITED)) throw ChannelFault{};  // Its children may keep the channel open.
            (has(WSTOPPED) ? stopped_ms : running_ms) += interval_ms;
            if (running_ms >= max_ms || stopped_ms >= max_ms + max_stopped_ms)
              throw ChannelFault{.timed_out = true};
          }};
}

void WorkerProcess::await(double seconds) const {
  for (double waited_ms = 0; waited_ms < 1e3 * seconds && !has(WEXITED); waited_ms += 5)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

std::string WorkerProcess::end() {
  // A process that is already dying keeps its own status.
  kill(id_, SIGKILL);
  kill(-id_, SIGKILL);  // The worker leads a process group.
  int status = 0;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  if (WIFEXITED(status)) return fmt::format("exited with status {}", WEXITSTATUS(status));
  return fmt::format("was killed by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

}  // namespace assay
