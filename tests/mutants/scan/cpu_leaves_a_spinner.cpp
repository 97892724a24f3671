#include "right.hpp"

#include <atomic>
#include <thread>

namespace {

struct Mutant {
  static constexpr assay::About about{.idea = "starts a thread that spins for ever"};

  static void run(const IntSum& args, Context& /*context*/) {
    static std::atomic<bool> started;
    if (!started.exchange(true)) {
      std::thread([] {
        while (started) {
        }
      }).detach();
    }
    scan_rightly(args);
  }
};

}  // namespace
ASSAY_VARIANT(assay::Scan, Mutant)
