#include "right.hpp"

namespace {

struct Mutant {
  static constexpr assay::About about{.idea = "declares segments, and scans across the rows",
                                      .extensions = assay::Scan::segments};

  static void run(const IntSum& args, Context& /*context*/) { scan_rightly(args); }
};

}  // namespace
ASSAY_VARIANT(assay::Scan, Mutant)
