#include "base/temporary.hpp"

#include "base/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <random>

namespace assay {
namespace {

/// A signal handler cannot take a lock, so the paths are in a fixed-size table.
std::array<std::atomic<const char*>, 64> live_paths;

void exchange_path(const char* from, const char* to) {
  for (auto& slot : live_paths) {
    if (const char* expected = from; slot.compare_exchange_strong(expected, to)) return;
  }
}

void remove_and_die(int number) {
  for (const char* path : live_paths) {
    if (path != nullptr) unlink(path);
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

Temporary::Temporary(std::string path) : path_(std::move(path)) {
  exchange_path(nullptr, path_.c_str());
}

Temporary::~Temporary() {
  unlink(path_.c_str());
  exchange_path(path_.c_str(), nullptr);
}

std::string unique_name() {
  std::random_device random;
  return fmt::format(".assay-{:08x}{:08x}.tmp", random(), random());
}

std::string make_private_file() {
  std::string path = std::filesystem::temp_directory_path() / "assay-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) cannot("write", path);
  close(descriptor);
  return path;
}

void remove_temporaries_on_signals() {
  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM}) {
    if (std::signal(number, remove_and_die) == SIG_IGN) std::signal(number, SIG_IGN);  // For nohup.
  }
}

}  // namespace assay
