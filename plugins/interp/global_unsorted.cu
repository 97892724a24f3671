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
  static constexpr assay::Option options[] = {
      {"grid_kib", std::int64_t{1} << 40, 0, std::int64_t{1} << 40,
       "it declines over a million points on a larger grid, where each read would miss the cache"}};

  template <class T>
  static void supports(const InterpArgs<T>& args, Context& context) {
    const auto bytes = static_cast<std::int64_t>(args.values.bytes());
    if (args.spread.count > 1'000'000 && bytes > context.option("grid_kib") << 10)
      assay::unsupported("got a grid of ", bytes, " bytes, over its option grid_kib");
  }

  template <class T>
  static void run(const InterpArgs<T>& args, Context& context) {
    read_by_threads(args, nullptr, assay::cuda::Stream(context.stream));
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Interp, spread::GlobalUnsorted)
