#include "worker/check/process_leaks.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <ctime>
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
    if (std::clock() - before < wait_ms * CLOCKS_PER_SEC / 1000 / 5) return false;
  }
  return true;
}

}  // namespace assay
