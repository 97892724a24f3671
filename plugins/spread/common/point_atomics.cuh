// The kernel of global_atomic and global_sorted: one thread per point adds the whole stencil to the
// grid.
#pragma once

#include "atomics.cuh"
#include "bins.hpp"

#include <assay/cuda/launch.cuh>

namespace spread {

template <class T, int D, int N>
__global__ void spread_by_atomics(Points<T> points, const __grid_constant__ Kernel<T> kernel,
                                  const Index* order, const Complex<T>* strengths,
                                  Complex<T>* grid) {
  for (auto slot : assay::cuda::grid_stride(points.count)) {
    const std::int64_t point = order != nullptr ? order[slot] : slot;
    const Complex<T> strength = strengths[point];
    const Stencil<T, D, N> stencil(points, kernel, point);
#pragma unroll 1
    for (int k = 0; k < reach(2, D, kernel.width()); ++k) {
#pragma unroll 1
      for (int j = 0; j < reach(1, D, kernel.width()); ++j) {
        const T across = stencil.template weight<2>(k) * stencil.template weight<1>(j);
        Complex<T>* row =
            grid + row_offset(points.cells, wrap(stencil.first[1] + j, points.cells[1]),
                              wrap(stencil.first[2] + k, points.cells[2]));
#pragma unroll
        for (int i = 0; i < N; ++i) {
          if (i >= kernel.width()) break;
          const T weight = across * stencil.weights[0][i];
          add_to_grid(row + wrap(stencil.first[0] + i, points.cells[0]),
                      {strength.re * weight, strength.im * weight});
        }
      }
    }
  }
}

/// Processes the points in `order`, or in the caller's order if that is null.
template <class T>
void spread_with_atomics(const Args<T>& args, const Index* order, assay::cuda::Stream stream) {
  stream.zero(args.grid);
  for_each_vector(args, [&](const Args<T>& one) {
    with_dims_and_padded_width(args, [&](auto dims, auto padded) {
      stream.launch(spread_by_atomics<T, dims(), padded()>,
                    assay::cuda::thread_per_item(args.count, 128), Points<T>(args), Kernel<T>(args),
                    order, one.strengths.data(), one.grid.data());
    });
  });
}

}  // namespace spread
