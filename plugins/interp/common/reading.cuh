// What a kernel that reads the grid at sorted points is given.
#pragma once

#include "../../spread/tensor/sweep.hpp"

#include <assay/cuda/launch.cuh>

namespace spread::tensor {

/// A block takes a run of the points along x, and a vector along y. The workspace may hold
/// anything, so nothing that comes from it is trusted as an index.
template <class T>
struct Reading {
  using Real = T;

  /// Returns whether prepare sorted these points. If not, the block's results are NaNs.
  __device__ bool is_sealed() const {
    if (__ldg(seal.word) == seal.hash) return true;
#pragma unroll 1
    for (int i = threadIdx.x; i < block_points(); i += blockDim.x) store(begin() + i, {NAN, NAN});
    return false;
  }

  __device__ unsigned begin() const { return blockIdx.x * run_points; }
  __device__ int block_points() const { return min(run_points, count - static_cast<int>(begin())); }
  __device__ const Complex<T>* grid() const { return grids + blockIdx.y * cells.volume(); }
  __device__ void store(Index place, Complex<T> value) const {
    results[blockIdx.y * count + min(place, count - 1)] = value;
  }

  const T* edges;       ///< Shape (count, dims): u - w/2, in sorted order.
  const Index* places;  ///< Each sorted point's index in `results`.
  Seal seal;
  Complex<T>* results;
  const Complex<T>* grids;
  Extent cells;
  int count;
  int run_points;
};

}  // namespace spread::tensor
