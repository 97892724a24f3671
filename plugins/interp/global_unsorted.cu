// A thread per point, in the caller's order.
//
// Idea    One thread per point reads the point's w^d cells from the grid.
// Bytes   No workspace and no prepare. On a grid larger than the cache, every row of every stencil
//         is a read of device memory.
// Limits  None.
#include "common/point_threads.cuh"

namespace spread {
namespace {

struct GlobalUnsorted {
  static constexpr assay::About about{.idea = "one thread per point, in the caller's order (GM)",
                                      .deterministic = true};

  template <class T>
  static void run(const InterpArgs<T>& args, Context& context) {
    read_by_threads(args, nullptr, assay::cuda::Stream(context.stream));
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Interp, spread::GlobalUnsorted)
