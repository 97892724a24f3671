// A thread per sorted point ("GM-sort" in Shih et al. 2021).
//
// Idea    As global_unsorted, but the points are taken bin by bin, so the reads hit the cache.
// Bytes   Workspace: one index per point and one offset per bin.
// Limits  Fewer than 2^32 points. Coordinates are gathered and results scattered over whole arrays.
#include "../spread/common/counting_sort.cuh"
#include "common/planned_as.hpp"
#include "common/point_threads.cuh"

namespace spread {
namespace {

struct SortedThreads : PlannedAs<BinOrderMethod> {
  static constexpr assay::About about{.idea = "one thread per point, in bin order (GM-sort)",
                                      .deterministic = true};

  template <class T>
  static void run(const InterpArgs<T>& args, Context& context) {
    read_by_threads(args, reserve(args, context).order.data(), Stream(context.stream));
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Interp, spread::SortedThreads)
