#include "right.hpp"

#include <utility>

namespace {

struct Mutant {
  static constexpr assay::About about{.idea = "does nothing the first time that it is called"};

  static void run(const IntSum& args, Context& /*context*/) {
    static bool initialised = false;
    if (args.n > 0 && std::exchange(initialised, true)) scan_rightly(args);
  }
};

}  // namespace
ASSAY_VARIANT(assay::Scan, Mutant)
