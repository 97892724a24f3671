#include "worker/check/process_leaks.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <thread>

namespace assay {
namespace {

/// Pools of threads and of memory stop growing well before this many plans.
constexpr int lives = 24;
constexpr const char* resource_names[] = {"a file descriptor", "mapped memory or a thread"};

std::array<long, 2> resources_in_use() {
  const int first_free = open("/dev/null", O_RDONLY | O_CLOEXEC);
  close(first_free);
  long pages = 0;
#ifndef __SANITIZE_ADDRESS__  // Its quarantine keeps freed memory mapped.
  std::ifstream("/proc/self/statm") >> pages;
#endif
  return {first_free, pages};
}

/// On a busy machine, a thread that spins may get no CPU time for a while, but it stays runnable.
bool another_thread_is_runnable() {
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    if (task.path().filename() == std::to_string(gettid())) continue;
    std::string status;
    std::getline(std::ifstream(task.path() / "stat"), status);
    if (status.find(") R ") != std::string::npos) return true;
  }
  return false;
}

}  // namespace

std::optional<std::string> process_leak(const std::function<void()>& life) {
  std::array grows{true, true};
  for (int count = 0; count < lives; ++count) {
    const auto before = resources_in_use();
    life();
    if (count > 2) std::this_thread::sleep_for(std::chrono::milliseconds(2));  // Threads end late.
    const auto after = resources_in_use();
    grows = {grows[0] && after[0] > before[0], grows[1] && after[1] > before[1]};
    if (!grows[0] && !grows[1]) return std::nullopt;
  }
  return resource_names[grows[0] ? 0 : 1];
}

bool has_spinning_thread() {
  // With these, the user asks OpenMP's threads to spin.
  if (std::getenv("OMP_WAIT_POLICY") != nullptr && (*std::getenv("OMP_WAIT_POLICY") | ' ') == 'a')
    return false;
  if (std::getenv("GOMP_SPINCOUNT") != nullptr) return false;
  for (int wait_ms = 5; wait_ms < 1000; wait_ms *= 2) {
    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(std::chrono::milliseconds(wait_ms));
    const bool worked = std::clock() - before >= wait_ms * CLOCKS_PER_SEC / 1000 / 5;
    if (!worked && !another_thread_is_runnable()) return false;
  }
  return true;
}

}  // namespace assay
