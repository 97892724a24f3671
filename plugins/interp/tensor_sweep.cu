// Spread's tensor_sweep transposed: a window of the grid stays in registers, and tensor cores read
// it at the points.
//
// Idea    Prepare sorts the points by window, and a block takes a fixed run of them. For 32 points
//         at a time, a lane evaluates one point's weights into shared memory; then the warp takes
//         eight points at a time, with a matrix product for each row that they reach. A move of the
//         window loads only its new planes. Results reach the caller's order through buckets that
//         fit the cache.
// Bytes   Workspace: 31 bytes per point in 3D f32, and 55 in f64.
// Limits  2D and 3D. Compute capability 9.0 has the instructions; on older GPUs it is correct but
//         slow.
#include "common/sweep_method.cuh"
#include "tensor/window_reading.cuh"

namespace spread::tensor {
namespace {

struct WindowSweep : SweepMethod<WindowReading> {
  static constexpr assay::About about{
      .idea = "tensor cores read a window in registers at sorted points", .deterministic = true};

  template <class T>
  static void supports(const InterpArgs<T>& args, Context& context) {
    if (args.spread.dims == 1) assay::unsupported("got a 1D grid, needs 2 or 3 dimensions");
    SweepMethod::supports(args, context);
  }
};

}  // namespace
}  // namespace spread::tensor
ASSAY_VARIANT(assay::Interp, spread::tensor::WindowSweep)
