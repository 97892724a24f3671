#include "right.hpp"

namespace {

struct Mutant : OneRow {
  static constexpr assay::About about{.idea = "loses the last tile when it is full"};

  static void run(FloatSum args, Context& /*context*/) {
    if (args.n > 0 && args.n % 256 == 0) args.n -= 256;
    reduce_rightly(args);
  }
};

}  // namespace
ASSAY_VARIANT(assay::Reduce, Mutant)
