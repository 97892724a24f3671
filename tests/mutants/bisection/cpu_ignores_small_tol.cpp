#include "right.hpp"

namespace {

struct Mutant : OneSmallMatrix {
  static constexpr assay::About about{.idea = "stops at epsilon times the norm, whatever tol is"};

  static void run(const Doubles& args, Context& /*context*/) {
    Doubles loose = args;
    loose.tolerance = 0;
    bisect_rightly(loose);
  }
};

}  // namespace
ASSAY_VARIANT(assay::Bisection, Mutant)
