// Global atomics ("GM" in Shih et al. 2021).
//
// Idea    One thread per point adds the point's w^d cells to the grid.
// Bytes   No workspace and no prepare. On a grid larger than the cache, every row of every stencil
//         is a read and a write of device memory.
// Limits  None, but points that share cells contend for them.
#include "common/point_atomics.cuh"

namespace spread {
namespace {

struct GlobalAtomic {
  static constexpr assay::About about{
      .idea = "one thread per point, with atomic adds to the grid (GM)"};

  template <class T>
  static void run(const Args<T>& args, Context& context) {
    spread_with_atomics(args, nullptr, assay::cuda::Stream(context.stream));
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::GlobalAtomic)
