// Spreads problems that take less time than a sort would. A block's threads divide up the cells of
// a few points, and add each directly to the grid.
#pragma once

#include "../common/atomics.cuh"
#include "layout.hpp"

#include <assay/cuda/launch.cuh>

namespace spread::tensor {

inline constexpr int unsorted_threads = 256;
inline constexpr int max_unsorted_points = 64;  ///< The limit is per block.

template <class T>
__global__ void __launch_bounds__(unsorted_threads)
    spread_unsorted(const __grid_constant__ Points<T> points,
                    const __grid_constant__ Kernel<T> kernel, Divisor width, int block_points,
                    int vectors, const Complex<T>* __restrict__ strengths, Complex<T>* grids) {
  __shared__ T weights[3][max_unsorted_points][Spread::max_width + 1];
  __shared__ int firsts[3][max_unsorted_points];
  const std::int64_t begin = std::int64_t{blockIdx.x} * block_points;
  const int count = static_cast<int>(min(std::int64_t{block_points}, points.count - begin));

  const int own_axis = threadIdx.x / max_unsorted_points;
  const int own_point = threadIdx.x % max_unsorted_points;
  if (own_axis < points.dims && own_point < count) {
    const Origin<T> origin = points.origin(own_axis, begin + own_point);
    T values[1][Spread::max_width];
    kernel.template evaluate<1, Spread::max_width>({origin.lead}, values);
#pragma unroll
    for (int i = 0; i < Spread::max_width; ++i) weights[own_axis][own_point][i] = values[0][i];
    firsts[own_axis][own_point] = origin.cell;
  }
  __syncthreads();

  constexpr int parts = cell_parts<T>;
  int terms = count * parts;
  for (int axis = 0; axis < points.dims; ++axis) terms *= width.value();
  for (int term = threadIdx.x; term < terms; term += unsorted_threads) {
    int steps[3] = {};
    Index point = term / parts;
#pragma unroll
    for (int axis = 0; axis < 3; ++axis) {
      if (axis >= points.dims) break;
      steps[axis] = width.rest_of(point);
      point = width.into(point);
    }
    T weight = 1;
    std::int64_t cell = 0;
    std::int64_t stride = 1;
#pragma unroll
    for (int axis = 0; axis < 3; ++axis) {
      if (axis >= points.dims) break;
      weight *= weights[axis][point][steps[axis]];
      cell += stride * wrap(firsts[axis][point] + steps[axis], points.cells[axis]);
      stride *= points.cells[axis];
    }
    for (int vector = blockIdx.y; vector < vectors; vector += gridDim.y) {
      const Complex<T> strength = strengths[vector * points.count + begin + point];
      add_part_to_grid(grids + vector * stride + cell, {weight * strength.re, weight * strength.im},
                       term % parts);
    }
  }
}

template <class T>
void add_unsorted(const Args<T>& args, assay::cuda::Stream stream) {
  const auto point_terms = static_cast<int>(std::pow(args.width, args.dims)) * cell_parts<T>;
  // A thread takes up to eight terms and every vector, unless that would leave the GPU mostly idle.
  const std::int64_t wanted = 4 * assay::cuda::attribute(cudaDevAttrMultiProcessorCount);
  const int block_terms =
      unsorted_threads * static_cast<int>(std::clamp<std::int64_t>(
                             args.count * point_terms / (wanted * unsorted_threads), 1, 8));
  const int block_points = std::clamp(block_terms / point_terms, 1, max_unsorted_points);
  const auto blocks = ceil_div<std::int64_t>(args.count, block_points);
  const auto groups = static_cast<int>(
      std::clamp<std::int64_t>(wanted / (blocks + 1), 1, std::max(args.vectors, 1)));
  stream.launch(spread_unsorted<T>,
                {.blocks = blocks, .threads = unsorted_threads, .blocks_y = groups},
                Points<T>(args), Kernel<T>(args), Divisor(args.width), block_points, args.vectors,
                args.strengths.data(), args.grid.data());
}

}  // namespace spread::tensor
