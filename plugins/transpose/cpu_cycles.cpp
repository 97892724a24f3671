// The textbook method: follow each cycle of the permutation, with one "moved" bit per element.
#include "common/decomposition.hpp"

#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

#include <algorithm>

namespace {

struct CpuCycles {
  static constexpr assay::About about{.idea = "one thread follows the permutation's cycles",
                                      .deterministic = true};

  template <class T>
  static assay::Span<std::uint64_t> reserve(const assay::Transpose::Args<T>& args,
                                            assay::Context& context) {
    const std::int64_t bits = args.moves() ? args.matrix.size() : 0;
    return context.workspace.take<std::uint64_t>(assay::ceil_div<std::int64_t>(bits, 64));
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    if (!args.moves()) return;
    const assay::Span<std::uint64_t> moved = reserve(args, context);
    std::fill(moved.begin(), moved.end(), 0);
    const auto bit = [](std::int64_t i) { return std::uint64_t{1} << (i % 64); };
    const transpose::Divisor width(args.width);

    for (std::int64_t start = 0; start < args.matrix.size(); ++start) {
      if ((moved[start / 64] & bit(start)) != 0) continue;
      T carried = args.matrix[start];
      std::int64_t at = start;
      do {
        at = width.remainder(at) * args.height + width.quotient(at);
        std::swap(carried, args.matrix[at]);
        moved[at / 64] |= bit(at);
      } while (at != start);
    }
  }
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, CpuCycles)
