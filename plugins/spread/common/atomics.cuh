// Atomic addition of complex numbers.
#pragma once

#include <assay/portable.hpp>

#include <type_traits>

namespace spread {

/// Adds to shared or global memory, with one atomic per component.
template <class T>
__device__ void add_by_parts(assay::Complex<T>* cell, assay::Complex<T> value) {
  atomicAdd(&cell->re, value.re);
  atomicAdd(&cell->im, value.im);
}

/// Adds to global memory, where compute capability 9.0 can add a pair of floats at once.
template <class T>
__device__ void add_to_grid(assay::Complex<T>* cell, assay::Complex<T> value) {
#if __CUDA_ARCH__ >= 900
  if constexpr (std::is_same_v<T, float>) {
    atomicAdd(reinterpret_cast<float2*>(cell), float2{value.re, value.im});
  } else {
    add_by_parts(cell, value);
  }
#else
  add_by_parts(cell, value);
#endif
}

/// The atomic adds that a cell of the grid takes.
template <class T>
inline constexpr int cell_parts = sizeof(T) / 4;

/// The same as add_to_grid, for doubles, where two neighbouring lanes take `part` 0 and 1 of a cell
/// and so reach its sector together. One lane adds a whole cell of floats.
template <class T>
__device__ void add_part_to_grid(assay::Complex<T>* cell, assay::Complex<T> value, int part) {
  if constexpr (std::is_same_v<T, float>) {
    add_to_grid(cell, value);
  } else {
    atomicAdd(&cell->re + part, part == 0 ? value.re : value.im);
  }
}

template <class T>
__device__ bool is_zero(assay::Complex<T> value) {
  return value.re == 0 && value.im == 0;
}

}  // namespace spread
