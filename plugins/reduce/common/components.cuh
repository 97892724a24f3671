// Finishes a block's part of a row, for all its components at once. Blocks of one launch pass their
// totals through mailboxes, which hold an element after an element as the input does.
#pragma once

#include "parts.cuh"

#include <assay/cuda/mailbox.cuh>

namespace reduce {

/// Adds the elements in `boxes`, and empties them for the next launch. As in Reader, each thread
/// has one component, and the next thread has the next.
template <class Op, class T>
__device__ T with_posted(T own, Span<Mailbox<T>> boxes, int components, int component) {
  const int stride = blockDim.x - blockDim.x % components;
  const int thread = threadIdx.x;
#pragma unroll 1
  for (int i = thread - thread % components + component; thread < stride && i < boxes.size();
       i += stride) {
    own = Op{}(own, boxes[i].wait());
    boxes[i].post(T{}, Mailbox<T>::empty);
  }
  return own;
}

/// Reduces over the threads whose indices are equal modulo `components`. The results are valid in
/// the first `components` threads. A block of whole warps calls it once.
template <class Op, class T>
__device__ T reduce_components(T own, int components) {
  __shared__ T totals[block_threads / warp_threads * assay::Reduce::max_components];
  const auto over_lanes = [&](T value, int lanes) {
#pragma unroll 1
    for (int distance = components; distance < lanes; distance *= 2) {
      const T above = from_above(value, distance);
      if (lane() + distance < lanes) value = Op{}(value, above);
    }
    return value;
  };
  own = over_lanes(own, warp_threads);
  if (blockDim.x == warp_threads) return own;
  if (lane() < components) totals[warp_in_block() * components + threadIdx.x % components] = own;
  __syncthreads();
  const int count = blockDim.x / warp_threads * components;
  return warp_in_block() == 0 ? over_lanes(totals[min(lane(), count - 1)], count) : own;
}

}  // namespace reduce
