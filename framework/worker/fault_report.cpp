#include "worker/fault_report.hpp"

#include "protocol/channel.hpp"
#include "protocol/json.hpp"

#include <sys/socket.h>

#include <csignal>

namespace assay {
namespace {

/// A signal handler must not allocate, so its message is built in advance.
struct Watched {
  std::uintptr_t begin;
  std::size_t bytes;
  std::vector<std::byte> frame;
};

std::vector<Watched> watched;
struct sigaction former_action;

void on_fault(int number, siginfo_t* fault, void* /*context*/) {
  for (const Watched& page : watched) {
    if (reinterpret_cast<std::uintptr_t>(fault->si_addr) - page.begin < page.bytes) {
      send(worker_descriptor, page.frame.data(), page.frame.size(), MSG_NOSIGNAL);
    }
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void watch_guard_pages(const Step& step, const std::vector<GuardPage>& guard_pages) {
  if (!watched.empty()) sigaction(SIGSEGV, &former_action, nullptr);
  watched.clear();
  for (const GuardPage& page : guard_pages) {
    watched.push_back({reinterpret_cast<std::uintptr_t>(page.addresses.data()),
                       page.addresses.size(),
                       Channel::frame({{"step", Step{step.detector, page.meaning}}})});
  }
  if (watched.empty()) return;
  struct sigaction action {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, &former_action);
}

}  // namespace assay
