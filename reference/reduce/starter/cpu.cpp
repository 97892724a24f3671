// A variant of reduce. <assay/reduce/contract.hpp> defines the arguments and the result.
#include <assay/reduce/contract.hpp>
#include <assay/variant.hpp>

struct Mine {
  static constexpr assay::About about{.idea = "a sequential loop", .deterministic = true};

  // Op is Sum, Min or Max, on values of type Op::Item.
  template <class Op>
  static void run(const assay::Reduce::Args<Op>& args, assay::Context& /*context*/) {
    for (std::int64_t out = 0; out < args.result.size(); ++out) {
      const auto row = args.row(out / args.components);
      auto total = Op::identity();
      for (std::int64_t i = out % args.components; i < row.size(); i += args.components) {
        total = Op{}(total, row[i]);
      }
      args.result[out] = total;
    }
  }
};
ASSAY_VARIANT(assay::Reduce, Mine)
