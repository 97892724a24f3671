#include "right.hpp"

namespace {

struct Mutant : OneRow {
  static constexpr assay::About about{.idea = "does nothing on every 1024th run of a small plan"};

  void run(const FloatSum& args, Context& /*context*/) {
    if (++runs % 1024 != 0 || args.values.size() > 1024) reduce_rightly(args);
  }

  int runs = 0;
};

}  // namespace
ASSAY_VARIANT(assay::Reduce, Mutant)
