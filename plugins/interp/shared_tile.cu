// Shared-memory tiles (cuFINUFFT's method 2).
//
// Idea    A block takes up to 1,024 points of one bin, and copies the bin's padded tile to shared
//         memory. A thread takes a point and reads its stencil there.
// Bytes   Workspace: one index per point. Shared: the bin plus w - 1 cells along each axis.
// Limits  Fewer than 2^32 points. Bins shrink until the tile fits. The lanes' reads fall in random
//         banks, and a bin with one point still costs a whole tile.
#include "../spread/common/tiles.cuh"
#include "common/planned_as.hpp"

namespace spread {
namespace {

constexpr int block_threads = 256;

template <class T, int D, int N>
__global__ void __launch_bounds__(block_threads)
    read_in_tile(const __grid_constant__ Tiles<T> tiles, const __grid_constant__ Points<T> points,
                 const __grid_constant__ Kernel<T> kernel, const Complex<T>* grid,
                 Complex<T>* results) {
  if (!tiles.subproblems.has(blockIdx.x)) return;
  results += blockIdx.y * points.count;
  Complex<T>* tile = assay::cuda::dynamic_shared<Complex<T>>();
  const Span<const Index> mine = tiles.block_points();
  int corner[3];
  tiles.block_corner(corner);
  tiles.load(tile, corner, points.cells, grid + blockIdx.y * points.grid_cells());
  __syncthreads();

  for (int slot = threadIdx.x; slot < mine.size(); slot += block_threads) {
    Stencil<T, D, N> stencil(points, kernel, mine[slot]);
#pragma unroll
    for (int axis = 0; axis < D; ++axis) stencil.first[axis] -= corner[axis];
    results[mine[slot]] = sum_stencil(stencil, kernel.width(), tiles.extent, tile);
  }
}

struct TileReads : PlannedAs<PublishedTiles> {
  static constexpr assay::About about{.idea = "one padded tile per block, in shared memory (SM)",
                                      .deterministic = true};

  template <class T>
  static void run(const InterpArgs<T>& args, Context& context) {
    const Args<T>& sizes = args.spread;
    const Plan plan(sizes, context);
    const Tiles<T> tiles = plan.tiles(sizes);
    with_dims_and_padded_width(sizes, [&](auto dims, auto padded) {
      for_each_group(sizes.vectors, max_launch_vectors, [&](int first, int vectors) {
        Stream(context.stream)
            .launch(read_in_tile<T, dims(), padded()>, plan.shape(tiles, block_threads, vectors),
                    tiles, Points<T>(sizes), Kernel<T>(sizes), args.values_of(first),
                    args.result_of(first));
      });
    });
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Interp, spread::TileReads)
