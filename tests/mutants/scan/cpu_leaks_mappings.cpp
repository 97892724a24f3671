#include "right.hpp"

#include <sys/mman.h>

namespace {

struct Mutant {
  static constexpr assay::About about{.idea = "maps a page on every run"};

  static void run(const IntSum& args, Context& /*context*/) {
    if (mmap(nullptr, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED)
      scan_rightly(args);
  }
};

}  // namespace
ASSAY_VARIANT(assay::Scan, Mutant)
