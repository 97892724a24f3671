#include "point_threads.cuh"

namespace spread {
namespace {

template <class T, int D, int N>
__global__ void read_points(const __grid_constant__ Points<T> points,
                            const __grid_constant__ Kernel<T> kernel, const Index* order,
                            int vectors, const Complex<T>* __restrict__ grids,
                            Complex<T>* __restrict__ results) {
  const std::int64_t cells = points.grid_cells();
  for (auto slot : assay::cuda::grid_stride(points.count)) {
    const std::int64_t point = order != nullptr ? order[slot] : slot;
    const Stencil<T, D, N> stencil(points, kernel, point);
    for (int vector = blockIdx.y; vector < vectors; vector += gridDim.y) {
      results[vector * points.count + point] =
          sum_stencil(stencil, kernel.width(), points.cells, grids + vector * cells);
    }
  }
}

}  // namespace

template <class T>
void read_by_threads(const InterpArgs<T>& args, const Index* order, assay::cuda::Stream stream) {
  const Args<T>& sizes = args.spread;
  assay::cuda::Shape shape = assay::cuda::thread_per_item(sizes.count, 128);
  // The vectors share a point's weights, unless that would leave the GPU mostly idle.
  shape.blocks_y =
      static_cast<int>(std::clamp<std::int64_t>(2048 / (shape.blocks + 1), 1, sizes.vectors));
  with_dims_and_padded_width(sizes, [&](auto dims, auto padded) {
    stream.launch(read_points<T, dims(), padded()>, shape, Points<T>(sizes), Kernel<T>(sizes),
                  order, sizes.vectors, args.values.data(), args.result.data());
  });
}

template void read_by_threads(const InterpArgs<float>&, const Index*, assay::cuda::Stream);
template void read_by_threads(const InterpArgs<double>&, const Index*, assay::cuda::Stream);

}  // namespace spread
