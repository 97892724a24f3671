// Sums every number of one row but the middle one.
#include <assay/reduce/contract.hpp>
#include <assay/variant.hpp>

namespace {

struct LosesOne {
  static constexpr assay::About about{.idea = "leaves out one number"};

  static void run(const assay::Reduce::Args<assay::Sum<float>>& args, assay::Context& /*context*/) {
    double sum = 0;
    for (std::int64_t i = 0; i < args.values.size(); ++i)
      sum += i == args.values.size() / 2 ? 0 : args.values[i];
    args.result[0] = static_cast<float>(sum);
  }
};

}  // namespace
ASSAY_VARIANT(assay::Reduce, LosesOne)
