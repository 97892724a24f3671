// Global atomics on sorted points ("GM-sort" in Shih et al. 2021).
//
// Idea    As global_atomic, but the points are taken bin by bin, so the atomics hit the cache.
// Bytes   Workspace: one index per point and one offset per bin.
// Limits  Fewer than 2^32 points.
#include "common/counting_sort.cuh"
#include "common/point_atomics.cuh"

namespace spread {
namespace {

struct GlobalSorted {
  static constexpr assay::About about{.idea = "atomic adds to the grid, in bin order (GM-sort)"};

  /// The bin sizes are those of Shih et al.
  template <class T>
  static Bins bins(const Args<T>& args) {
    return {args, for_dims(args.dims, {1024, 1, 1}, {32, 32, 1}, {16, 16, 2})};
  }

  template <class T>
  static void supports(const Args<T>& args, Context& /*context*/) {
    require_indexable(args.count);
    require_countable(bins(args).count());
  }

  template <class T>
  static BinnedOrder reserve(const Args<T>& args, Context& context) {
    return {bins(args), args.count, context.workspace};
  }

  template <class T>
  static void prepare(const Args<T>& args, Context& context) {
    reserve(args, context).sort(args, Stream(context.stream));
  }

  template <class T>
  static void run(const Args<T>& args, Context& context) {
    spread_with_atomics(args, reserve(args, context).order.data(), Stream(context.stream));
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::GlobalSorted)
