// Global atomics on sorted points ("GM-sort" in Shih et al. 2021).
//
// Idea    As global_atomic, but the points are taken bin by bin, so the atomics hit the cache.
// Bytes   Workspace: one index per point and one offset per bin.
// Limits  Fewer than 2^32 points.
#include "common/counting_sort.cuh"
#include "common/point_atomics.cuh"

namespace spread {
namespace {

struct GlobalSorted : BinOrderMethod {
  static constexpr assay::About about{.idea = "atomic adds to the grid, in bin order (GM-sort)"};

  template <class T>
  static void run(const Args<T>& args, Context& context) {
    spread_with_atomics(args, reserve(args, context).order.data(), Stream(context.stream));
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::GlobalSorted)
