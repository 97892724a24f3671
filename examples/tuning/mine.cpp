// The kernel as a variant of reduce, with its template arguments as options.
#include "row_sums.hpp"

#include <assay/reduce/contract.hpp>
#include <assay/variant.hpp>

struct Mine {
  using Args = assay::Reduce::Args<assay::Sum<float>>;

  static constexpr assay::About about{.idea = "partial sums in lanes", .deterministic = true};
  static constexpr assay::Option options[] = {
      assay::one_of("lanes", 1, {1, 4, 8, 16, 32}, "the partial sums of one row"),
      assay::one_of("threads", 1, {1, 2, 4}, "the threads that share the rows")};

  static void supports(const Args& args, assay::Context& /*context*/) {
    if (args.ragged || args.components != 1) assay::unsupported("needs equal rows of scalars");
  }

  static void run(const Args& args, assay::Context& context) {
    context.specialise<options>([&]<int Lanes, int Threads>() {
      row_sums<Lanes, Threads>(args.values.data(), args.rows, args.n, args.result.data());
    });
  }
};
ASSAY_VARIANT(assay::Reduce, Mine)
