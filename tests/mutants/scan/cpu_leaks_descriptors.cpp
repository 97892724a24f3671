#include "right.hpp"

#include <fcntl.h>

namespace {

struct Mutant {
  static constexpr assay::About about{.idea = "opens a file on every run"};

  static void run(const IntSum& args, Context& /*context*/) {
    if (open("/dev/null", O_RDONLY) >= 0) scan_rightly(args);
  }
};

}  // namespace
ASSAY_VARIANT(assay::Scan, Mutant)
