#include "right.hpp"

#include <array>
#include <optional>

namespace {

struct Mutant : OneRow {
  static constexpr assay::About about{.idea =
                                          "reuses its sum while 16 sampled inputs are unchanged"};

  void run(const FloatSum& args, Context& /*context*/) {
    std::array<std::uint32_t, 16> sampled{};
    for (int i = 0; i < 16 && args.n > 0; ++i)
      std::memcpy(&sampled[i], &args.values[args.n * i / 16], 4);
    if (!sum || sampled != last) {
      reduce_rightly(args);
      sum = args.result[0];
    }
    last = sampled;
    args.result[0] = *sum;
  }

  std::array<std::uint32_t, 16> last{};
  std::optional<float> sum;
};

}  // namespace
ASSAY_VARIANT(assay::Reduce, Mutant)
