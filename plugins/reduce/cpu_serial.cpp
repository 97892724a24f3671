// The simplest reduction: one thread, from left to right.
#include <assay/reduce/contract.hpp>
#include <assay/variant.hpp>

namespace {

struct CpuSerial {
  static constexpr assay::About about{.idea = "one thread, from left to right",
                                      .deterministic = true};

  template <class Op>
  static void run(const assay::Reduce::Args<Op>& args, assay::Context& /*context*/) {
    for (std::int64_t row = 0; row < args.rows; ++row) {
      const auto numbers = args.row(row);
      for (int c = 0; c < args.components; ++c) {
        auto total = Op::identity();
        for (std::int64_t i = c; i < numbers.size(); i += args.components)
          total = Op{}(total, numbers[i]);
        args.result[row * args.components + c] = total;
      }
    }
  }
};

}  // namespace
ASSAY_VARIANT(assay::Reduce, CpuSerial)
