#include "worker/fault_report.hpp"

#include "protocol/channel.hpp"
#include "protocol/json.hpp"

#include <sys/socket.h>

#include <csignal>

namespace assay {
namespace {

/// A signal handler may not allocate, so its message is made beforehand.
struct Watched {
  std::uintptr_t begin;
  std::size_t bytes;
  std::vector<std::byte> frame;
};

std::vector<Watched> watched;
struct sigaction former_action;

void on_fault(int number, siginfo_t* fault, void* /*context*/) {
  for (const Watched& fence : watched) {
    if (reinterpret_cast<std::uintptr_t>(fault->si_addr) - fence.begin < fence.bytes) {
      send(worker_descriptor, fence.frame.data(), fence.frame.size(), MSG_NOSIGNAL);
    }
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void watch_guard_pages(const Step& step, const std::vector<GuardPage>& fences) {
  if (!watched.empty()) sigaction(SIGSEGV, &former_action, nullptr);
  watched.clear();
  for (const GuardPage& fence : fences) {
    watched.push_back({reinterpret_cast<std::uintptr_t>(fence.addresses.data()),
                       fence.addresses.size(),
                       Channel::frame({{"step", Step{step.detector, fence.meaning}}})});
  }
  if (watched.empty()) return;
  struct sigaction action {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, &former_action);
}

}  // namespace assay
