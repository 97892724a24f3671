// Which rows and planes of a window a warp and its lanes hold.
#pragma once

#include "batch.cuh"

#include <assay/cuda/warp.cuh>

namespace spread::tensor {

/// The blocks per multiprocessor in a kernel's launch bounds.
template <class S>
inline constexpr int launch_blocks = std::min(S::sm_blocks, assay::cuda::resident_blocks);

template <class T>
struct alignas(2 * sizeof(T)) Two {
  T of[2];
};

template <class T>
__device__ Two<T> two_at(const T* values) {
  return *reinterpret_cast<const Two<T>*>(values);
}

/// Returns the plane, modulo the window's depth, in the lane's even or odd column.
__device__ inline int ring_slot(int layer, int odd) {
  return layer * tile_side + 4 * odd + lane_t();
}

/// A window can be longer than twice a small grid, but no stencil reaches that far.
__device__ inline unsigned wrapped(unsigned cell, unsigned cells) {
  return min(min(cell, cell - cells), cells - 1);
}

template <class S>
struct WarpRows {
  static constexpr int bands = S::warp_rows / S::band_rows;
  static_assert(bands <= 8);

  __device__ static constexpr int offset(int own_row) {
    return own_row / S::band_rows * S::band_rows * S::warps + own_row % S::band_rows;
  }
  __device__ int row(int own_row) const { return warp * S::band_rows + offset(own_row); }

  /// Returns a byte for each eight lanes: the warp's bands that the members among them reach.
  __device__ unsigned work(bool member, unsigned reached) const {
    unsigned bits = member ? own_bands(reached) << (lane() & 24) : 0;
#if __CUDA_ARCH__ >= 800
    return __reduce_or_sync(whole_warp, bits);
#else
    for (int distance = 1; distance < warp_threads; distance *= 2) {
      bits |= __shfl_xor_sync(whole_warp, bits, distance);
    }
    return bits;
#endif
  }

  __device__ unsigned own_bands(unsigned all) const {
    if constexpr (S::warps == 1) return all;
    unsigned own = 0;
#pragma unroll
    for (int band = 0; band < bands; ++band) {
      own |= all >> warp >> band * (S::warps - 1) & 1U << band;
    }
    return own;
  }

  int warp;
};

}  // namespace spread::tensor
