// Output-driven tiles (cuFINUFFT's method 3).
//
// Idea    The tile is that of shared_tile, but the block processes one point at a time, with one
//         thread per stencil line along z. No two threads write the same cell, so no atomics are
//         needed. The weights of a batch of points are computed first, one thread per point.
// Bytes   Workspace: one index per point. Shared: the padded tile and one batch of weights. Each
//         point reads and writes w^d cells of shared memory, and that is the bottleneck.
// Limits  Fewer than 2^32 points. Bins shrink until the tile fits.
#include "common/tiles.cuh"

namespace spread {
namespace {

constexpr int batch_points = assay::cuda::warp_threads;

__host__ __device__ constexpr int line_count(int dims, int width) {
  return width * reach(1, dims, width);
}

__host__ __device__ constexpr int block_threads(int dims, int width) {
  return ceil_div(line_count(dims, width), assay::cuda::warp_threads) * assay::cuda::warp_threads;
}

/// One point of a batch.
template <class T, int D, int W>
struct Staged {
  Complex<T> along_z[reach(2, D, W)];  ///< These are multiplied by the strength.
  T along_x[W];
  T along_y[reach(1, D, W)];
  int first_cell;
};

template <class T, int D, int W>
__global__ void __launch_bounds__(block_threads(D, W))
    spread_point_by_point(Tiles<T> tiles, Points<T> points,
                          const __grid_constant__ Kernel<T> kernel, const Complex<T>* strengths,
                          Complex<T>* grid) {
  if (!tiles.subproblems.has(blockIdx.x)) return;
  constexpr int depth = reach(2, D, W);
  __shared__ Staged<T, D, W> batch[batch_points];
  Complex<T>* tile = assay::cuda::dynamic_shared<Complex<T>>();
  const Span<const Index> mine = tiles.block_points();
  int corner[3];
  tiles.block_corner(corner);
  tiles.clear(tile);

  const int thread = threadIdx.x;
  const int x = thread % W;
  const int y = thread / W;
  const int plane = tiles.cell(0, 0, 1);
  for (int done = 0; done < mine.size(); done += batch_points) {
    const int count = min(batch_points, static_cast<int>(mine.size()) - done);
    if (thread < count) {
      const Complex<T> strength = strengths[mine[done + thread]];
      const Stencil<T, D, W> stencil(points, kernel, mine[done + thread]);
      Staged<T, D, W>& staged = batch[thread];
#pragma unroll
      for (int i = 0; i < W; ++i) {
        staged.along_x[i] = stencil.weights[0][i];
        if (i < reach(1, D, W)) staged.along_y[i] = stencil.template weight<1>(i);
        if (i < depth) {
          const T weight = stencil.template weight<2>(i);
          staged.along_z[i] = {strength.re * weight, strength.im * weight};
        }
      }
      staged.first_cell = tiles.cell(stencil.first[0] - corner[0], stencil.first[1] - corner[1],
                                     stencil.first[2] - corner[2]);
    }
    __syncthreads();

    for (int point = 0; point < count; ++point) {
      if (thread < line_count(D, W)) {
        const Staged<T, D, W>& staged = batch[point];
        const T across = staged.along_x[x] * staged.along_y[y];
        Complex<T>* line = tile + staged.first_cell + tiles.cell(x, y, 0);
        // All loads come first, because the compiler cannot rule out aliasing.
        Complex<T> sums[depth];
#pragma unroll
        for (int k = 0; k < depth; ++k) {
          const Complex<T> cell = line[k * plane];
          const Complex<T> term = staged.along_z[k];
          sums[k] = {cell.re + across * term.re, cell.im + across * term.im};
        }
#pragma unroll
        for (int k = 0; k < depth; ++k) line[k * plane] = sums[k];
      }
      __syncthreads();  // The next point's cells belong to other threads.
    }
  }

  tiles.flush(tile, corner, points.cells, grid);
}

struct OutputDriven : TileMethod<OutputDriven> {
  static constexpr assay::About about{.idea = "one padded tile per block, one point at a time"};
  static constexpr assay::Option options[] = {{"bin_x", 17, 1, 64, "cells of a 3D bin along x"},
                                              {"bin_y", 4, 1, 64, "cells of a 3D bin along y"},
                                              {"bin_z", 4, 1, 64, "cells of a 3D bin along z"}};

  template <class T>
  static Bins bins(const Args<T>& args, const Context& context) {
    std::size_t batch_bytes = 0;
    with_dims_and_width(args, [&](auto dims, auto width) {
      // The 16 bytes allow for alignment.
      batch_bytes = batch_points * sizeof(Staged<T, dims(), width()>) + 16;
    });
    return fitted_bins(args, for_dims(args.dims, {256, 1, 1}, {17, 16, 1}, bin_options(context)),
                       batch_bytes);
  }

  template <class T>
  static void run(const Args<T>& args, Context& context) {
    const Stream stream(context.stream);
    const Plan plan(args, context);
    const Tiles<T> tiles = plan.tiles(args);
    stream.zero(args.grid);
    for_each_vector(args, [&](const Args<T>& one) {
      with_dims_and_width(args, [&](auto dims, auto width) {
        stream.launch(spread_point_by_point<T, dims(), width()>,
                      plan.shape(tiles, block_threads(dims(), width()), 1), tiles, Points<T>(args),
                      Kernel<T>(args), one.strengths.data(), one.grid.data());
      });
    });
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::OutputDriven)
