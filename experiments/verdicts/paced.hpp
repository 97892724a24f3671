// What the two kernels share. Each sums a row several times, and some builds more often than
// others.
#pragma once

#include <assay/reduce/contract.hpp>
#include <assay/variant.hpp>

using IntSum = assay::Reduce::Args<assay::Sum<std::int32_t>>;

#ifndef PACE_PERCENT
#define PACE_PERCENT 100
#endif

struct Paced {
  static constexpr assay::About about{.idea = "a sum that takes as long as it is told to"};
  static constexpr assay::Option options[] = {
      {"passes", 10, 1, 1 << 30, "how often it reads the row"},
      {"niche_from", 0, 0, 1 << 30, "the first length at which it is 1.3x faster"},
      {"niche_to", 0, 0, 1 << 30, "the first length past the niche"}};

  static void supports(const IntSum& args, assay::Context& /*context*/) {
    if (args.result.size() != 1 || args.ragged) assay::unsupported("needs one plain row");
  }

  static std::int64_t passes(const IntSum& args, assay::Context& context) {
    const bool in_niche =
        args.n >= context.option("niche_from") && args.n < context.option("niche_to");
    return context.option("passes") * PACE_PERCENT / (in_niche ? 130 : 100);
  }
};
