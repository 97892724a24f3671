// A reduction over a block of one dimension.
#pragma once

#include "parts.cuh"

namespace reduce {

/// Complete in thread 0 only. Another call may follow at once.
template <class T, class Op>
__device__ T block_reduce(T value, Op op) {
  constexpr int warps = block_threads / warp_threads;
  __shared__ T totals[warps];
  value = warp_reduce(value, op);
  __syncthreads();
  if (lane() == 0) totals[warp_in_block()] = value;
  __syncthreads();
  return warp_in_block() == 0 ? warp_reduce<warps>(totals[lane() % warps], op) : value;
}

}  // namespace reduce
