// Filling a block's shared memory.
#pragma once

#include <assay/cuda/launch.cuh>

#include <cuda_pipeline.h>

namespace transpose {

/// Returns the bytes of data that a block can hold, with room to swizzle and to align them.
inline std::int64_t block_capacity() {
  return assay::cuda::attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) - 256;
}

/// For a variant that takes the matrices of a batch in turn.
template <class Args>
void decline_batch_of_small(const Args& args) {
  if (args.batch > 1 && args.moves() &&
      args.one(0).matrix.bytes() <= static_cast<std::size_t>(block_capacity()))
    assay::unsupported("launches kernels for each matrix, and a block could hold one of these");
}

/// Returns the shared memory to ask for, to hold this many bytes.
inline std::size_t room_for(std::int64_t bytes) { return (bytes + 3 + 127) / 128 * 128; }

/// Starts a copy from global to shared memory. It bypasses registers if the element is large
/// enough.
template <class T>
__device__ void start_copy(T* to, const T* from) {
  if constexpr (sizeof(T) >= 4) {
    __pipeline_memcpy_async(to, from, sizeof(T));
  } else {
    *to = *from;
  }
}

/// Waits for the copies that the whole block has started.
__device__ inline void finish_copies() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
}

}  // namespace transpose
