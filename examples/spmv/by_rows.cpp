#include <assay/variant.hpp>
#include <spmv/contract.hpp>

struct ByRows {
  static constexpr assay::About about{.idea = "one dot product per row", .deterministic = true};

  static void run(const Spmv::Args& args, assay::Context& /*context*/) {
    for (int row = 0; row < args.y.size(); ++row) {
      float sum = 0;
      for (int k = args.starts[row]; k < args.starts[row + 1]; ++k) {
        sum += args.entries[k] * args.x[args.columns[k]];
      }
      args.y[row] = sum;
    }
  }
};
ASSAY_VARIANT(Spmv, ByRows)
