// The definition of a scan, on one thread.
#include "common/host_scan.hpp"

namespace {

struct CpuSerial {
  static constexpr assay::About about{.idea = "one thread, from left to right",
                                      .deterministic = true,
                                      .extensions = assay::Scan::segments};

  template <class Args>
  static void run(const Args& args, assay::Context& /*context*/) {
    scan::scan_rows(args, 0, args.n, args.initial);
  }
};

}  // namespace
ASSAY_VARIANT(assay::Scan, CpuSerial)
