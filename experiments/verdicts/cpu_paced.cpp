#include "paced.hpp"

#include <numeric>

namespace {

struct OnHost : Paced {
  static void run(const IntSum& args, assay::Context& context) {
    for (std::int64_t left = passes(args, context); left > 0; --left) {
      const std::int32_t* volatile values = args.values.data();  // So that every pass is made.
      // NOLINTNEXTLINE(bugprone-fold-init-type): the sum is meant to wrap round.
      args.result[0] = static_cast<std::int32_t>(std::accumulate(values, values + args.n, 0U));
    }
  }
};

}  // namespace
ASSAY_VARIANT(assay::Reduce, OnHost)
