// Shared-memory tiles ("SM" in Shih et al. 2021).
//
// Idea    A block takes up to 1,024 points of one bin. A thread takes a point and adds its stencil
//         to the block's padded tile with shared atomics. The tile is then added to the grid.
// Bytes   Workspace: one index per point. Shared: the bin plus w - 1 cells along each axis.
// Limits  Fewer than 2^32 points. Bins shrink until the tile fits. A shared atomic on a float is a
//         compare-and-swap loop, and those loops are the bottleneck.
#include "common/tiles.cuh"

namespace spread {
namespace {

constexpr int block_threads = 256;

template <class T, int D, int N>
__global__ void __launch_bounds__(block_threads)
    spread_in_tile(Tiles<T> tiles, Points<T> points, const __grid_constant__ Kernel<T> kernel,
                   const Complex<T>* strengths, Complex<T>* grid) {
  if (!tiles.subproblems.has(blockIdx.x)) return;
  strengths += blockIdx.y * points.count;
  Complex<T>* tile = assay::cuda::dynamic_shared<Complex<T>>();
  const Span<const Index> mine = tiles.block_points();
  int corner[3];
  tiles.block_corner(corner);
  tiles.clear(tile);
  __syncthreads();

  for (int slot = threadIdx.x; slot < mine.size(); slot += block_threads) {
    const Complex<T> strength = strengths[mine[slot]];
    const Stencil<T, D, N> stencil(points, kernel, mine[slot]);
    Complex<T>* first =
        tile + tiles.cell(stencil.first[0] - corner[0], stencil.first[1] - corner[1],
                          stencil.first[2] - corner[2]);
#pragma unroll 1
    for (int k = 0; k < reach(2, D, kernel.width()); ++k) {
#pragma unroll 1
      for (int j = 0; j < reach(1, D, kernel.width()); ++j) {
        const T across = stencil.template weight<2>(k) * stencil.template weight<1>(j);
#pragma unroll
        for (int i = 0; i < N; ++i) {
          if (i >= kernel.width()) break;
          const T weight = across * stencil.weights[0][i];
          add_by_parts(first + tiles.cell(i, j, k), {strength.re * weight, strength.im * weight});
        }
      }
    }
  }
  __syncthreads();

  tiles.flush(tile, corner, points.cells, grid + blockIdx.y * points.grid_cells());
}

struct SharedTile : PublishedTiles {
  static constexpr assay::About about{
      .idea = "one padded tile per block, with shared-memory atomics (SM)"};

  template <class T>
  static void run(const Args<T>& args, Context& context) {
    const Stream stream(context.stream);
    const Plan plan(args, context);
    const Tiles<T> tiles = plan.tiles(args);
    stream.zero(args.grid);
    for_each_group(args.vectors, max_launch_vectors, [&](int first, int vectors) {
      const Args<T> one = args.vector(first);
      with_dims_and_padded_width(args, [&](auto dims, auto padded) {
        stream.launch(spread_in_tile<T, dims(), padded()>,
                      plan.shape(tiles, block_threads, vectors), tiles, Points<T>(args),
                      Kernel<T>(args), one.strengths.data(), one.grid.data());
      });
    });
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::SharedTile)
