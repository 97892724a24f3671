// One point's sum, in host or device code.
#pragma once

#include "../../spread/common/bins.hpp"

#include <assay/interp/contract.hpp>

namespace spread {

template <class T>
using InterpArgs = assay::Interp::Args<T>;

template <class T, int D, int N>
ASSAY_HOST_DEVICE Complex<T> sum_stencil(const Stencil<T, D, N>& stencil, int width,
                                         const int (&cells)[3], const Complex<T>* grid) {
  int columns[N];
  SPREAD_UNROLL
  for (int i = 0; i < N; ++i) columns[i] = wrap(stencil.first[0] + i, cells[0]);

  // On a GPU an array with a variable index lies in memory, so these are kept apart from the rest.
  T planes[reach(2, D, N)];
  SPREAD_UNROLL
  for (int k = 0; k < reach(2, D, N); ++k) planes[k] = stencil.template weight<2>(k);

  Complex<T> sum{0, 0};
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
  for (int k = 0; k < reach(2, D, width); ++k) {
    const int z = wrap(stencil.first[2] + k, cells[2]);
    const T plane_weight = planes[k];
    SPREAD_UNROLL
    for (int j = 0; j < reach(1, D, N); ++j) {
      if (j >= width) break;
      const Complex<T>* row = grid + row_offset(cells, wrap(stencil.first[1] + j, cells[1]), z);
      Complex<T> along{0, 0};
      SPREAD_UNROLL
      for (int i = 0; i < N; ++i) {
        // The last step of the padding is the only one that the width may not fill.
        if (i > N - width_step && i >= width) continue;
        const Complex<T> value = row[columns[i]];
        along = {along.re + value.re * stencil.weights[0][i],
                 along.im + value.im * stencil.weights[0][i]};
      }
      const T across = plane_weight * stencil.template weight<1>(j);
      sum = {sum.re + along.re * across, sum.im + along.im * across};
    }
  }
  return sum;
}

}  // namespace spread
