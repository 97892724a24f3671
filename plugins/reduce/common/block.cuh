// A reduction over a one-dimensional block.
#pragma once

#include "parts.cuh"

namespace reduce {

/// The result is valid only in thread 0. Consecutive calls need no barrier between them.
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
