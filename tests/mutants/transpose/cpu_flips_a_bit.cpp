// Right, but for the lowest bit of the last element.
#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

#include <vector>

namespace {

struct FlipsABit {
  static constexpr assay::About about{.idea = "one bit is wrong", .allocates = true};

  static void run(const assay::Transpose::Args<std::uint32_t>& args, assay::Context& /*context*/) {
    const std::vector input(args.matrix.begin(), args.matrix.end());
    for (std::int64_t i = 0; i < args.matrix.size(); ++i) {
      args.matrix[i] = input[i % args.height * args.width + i / args.height] ^
                       (i + 1 == args.matrix.size() ? 1 : 0);
    }
  }
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, FlipsABit)
