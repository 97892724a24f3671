#include "right.hpp"

namespace {

struct Mutant {
  static constexpr assay::About about{.idea =
                                          "assumes that its input and output are aligned alike"};

  static void run(const IntSum& args, Context& /*context*/) {
    const auto offset = [](const void* data) {
      return reinterpret_cast<std::uintptr_t>(data) % 16;
    };
    if (offset(args.source.data) == offset(args.sink.data)) scan_rightly(args);
  }
};

}  // namespace
ASSAY_VARIANT(assay::Scan, Mutant)
