// A reduction over a block of any shape.
#pragma once

#include <assay/cuda/warp.cuh>

namespace assay::cuda {

/// These count threads in the order in which they form warps.
__device__ inline int thread_in_block() {
  return static_cast<int>((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x);
}
__device__ inline int threads_in_block() {
  return static_cast<int>(blockDim.x * blockDim.y * blockDim.z);
}

/// The calling thread's warp. The last one of a block may have fewer than 32 lanes.
struct Warp {
  __device__ Warp()
      : index(thread_in_block() / warp_threads),
        lane(thread_in_block() % warp_threads),
        lanes(min(threads_in_block() - index * warp_threads, warp_threads)) {}

  __device__ unsigned mask() const { return whole_warp >> (warp_threads - lanes); }

  /// Reduces the values of the first `count` lanes. The result is valid only in lane 0.
  template <class T, class Op>
  __device__ T reduce(T value, const Op& op, int count) const {
#pragma unroll
    for (int distance = 1; distance < warp_threads; distance *= 2) {
      const T above =
          by_words(value, [&](unsigned word) { return __shfl_down_sync(mask(), word, distance); });
      if (lane + distance < count) value = op(value, above);
    }
    return value;
  }

  int index;
  int lane;
  int lanes;
};

/// Every thread of the block calls it, and the result is valid only in thread 0. Consecutive calls
/// need no barrier between them.
template <class T, class Op>
__device__ T block_reduce(T value, const Op& op) {
  __shared__ T totals[warp_threads];
  const Warp warp;
  const int warps = ceil_div(threads_in_block(), warp_threads);
  value = warp.reduce(value, op, warp.lanes);
  __syncthreads();
  if (warp.lane == 0) totals[warp.index] = value;
  __syncthreads();
  return warp.index == 0 ? warp.reduce(totals[min(warp.lane, warps - 1)], op, warps) : value;
}

/// The same in fewer instructions, for a one-dimensional block of 32, 64, ... or 1024 threads.
template <int Threads, class T, class Op>
__device__ T block_reduce(T value, Op op) {
  constexpr int warps = Threads / warp_threads;
  __shared__ T totals[warps];
  value = warp_reduce(value, op);
  __syncthreads();
  if (lane() == 0) totals[warp_in_block()] = value;
  __syncthreads();
  return warp_in_block() == 0 ? warp_reduce<warps>(totals[lane() % warps], op) : value;
}

}  // namespace assay::cuda
