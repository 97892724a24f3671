// A thread per point, in an order that keeps a warp's reads within a few cache lines.
//
// Idea    Prepare sorts the points by the line of the grid that their stencils start in, and
//         stores their positions in that order. A thread sums one stencil through the L1 cache.
//         Results reach the caller's order through buckets that fit the L2 cache.
// Bytes   Workspace: that of tensor_sweep.
// Limits  Every cell of every stencil is a load, so it suits narrow kernels, 1D and sparse points.
#include "common/sweep_method.cuh"

namespace spread::tensor {
namespace {

constexpr int block_threads = 128;

template <class T>
struct LineReading : Reading<T> {
  static SweepKernel<LineReading> kernel_for(int dims, int width, Breadth breadth);
};

template <class T, int D, int N>
__global__ void __launch_bounds__(block_threads)
    read_lines(const __grid_constant__ LineReading<T> job,
               const __grid_constant__ Kernel<T> kernel) {
  if (!job.is_sealed()) return;
  const int cells[3] = {job.cells.x, D == 3 ? job.cells.y : job.cells.z, D == 3 ? job.cells.z : 1};
#pragma unroll 1
  for (int i = threadIdx.x; i < job.block_points(); i += block_threads) {
    const unsigned slot = job.begin() + i;
    const Index place = __ldcs(job.places + slot);
    const Stencil<T, D, N> stencil(kernel, [&](int axis) {
      return origin_at(__ldcs(job.edges + slot * D + axis), cells[axis]);
    });
    job.store(place, sum_stencil(stencil, kernel.width(), cells, job.grid()));
  }
}

/// Here a window only orders the points. In 3D it spans a few rows, which share most of their
/// cells.
template <class T>
SweepKernel<LineReading<T>> LineReading<T>::kernel_for(int dims, int width, Breadth breadth) {
  const int lines = breadth == Breadth::narrow ? 1 : 4;
  const Extent step{lines * 128 / static_cast<int>(sizeof(Complex<T>)), dims == 3 ? 4 : 1, 1};
  SweepKernel<LineReading> kernel{nullptr, {step, step, 1}, block_threads, 8, 0};
  with_constant<1, 3>(dims, [&](auto d) {
    with_padded_width(width, [&](auto n) {
      kernel.function = read_lines<T, decltype(d)::value, decltype(n)::value>;
    });
  });
  return kernel;
}

struct LineSweep : SweepMethod<LineReading> {
  static constexpr assay::About about{
      .idea = "one thread per point, sorted by cache line; results return through buckets",
      .deterministic = true};
};

}  // namespace
}  // namespace spread::tensor
ASSAY_VARIANT(assay::Interp, spread::tensor::LineSweep)
