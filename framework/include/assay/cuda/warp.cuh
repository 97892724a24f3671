// Warp shuffles of any type, and scans and reductions built on them. Operands stay in lane order.
#pragma once

#include <assay/cuda/launch.cuh>

#include <cstring>

namespace assay::cuda {

/// Lower bounds on a multiprocessor's capacity. ptxas rejects launch bounds that exceed it.
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
inline constexpr int resident_threads = 2048;
inline constexpr int resident_blocks = 32;
#else
inline constexpr int resident_threads = 1024;
inline constexpr int resident_blocks = 16;
#endif

__device__ inline int warp_in_block() { return static_cast<int>(threadIdx.x / warp_threads); }

/// Sixteen bytes of T, which move in one access; or one T, if its size does not divide 16.
template <class T>
struct alignas(16 % sizeof(T) == 0 ? 16 : alignof(T)) Pack {
  static constexpr int size = 16 % sizeof(T) == 0 ? 16 / sizeof(T) : 1;
  T items[size];
};

__device__ inline bool is_pack_aligned(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer) % 16 == 0;
}

template <class T, class Shuffle>
__device__ T by_words(T value, Shuffle shuffle) {
  unsigned words[(sizeof(T) + 3) / 4] = {};
  std::memcpy(words, &value, sizeof value);
#pragma unroll
  for (unsigned& word : words) word = shuffle(word);
  std::memcpy(&value, words, sizeof value);
  return value;
}

template <class T>
__device__ T from_lane(T value, int source) {
  return by_words(value, [&](unsigned word) { return __shfl_sync(whole_warp, word, source); });
}

template <class T>
__device__ T from_below(T value, int distance) {
  return by_words(value, [&](unsigned word) { return __shfl_up_sync(whole_warp, word, distance); });
}

template <class T>
__device__ T from_above(T value, int distance) {
  return by_words(value,
                  [&](unsigned word) { return __shfl_down_sync(whole_warp, word, distance); });
}

/// Returns the inclusive scan over the warp.
template <class T, class Op>
__device__ T warp_scan(T value, Op op) {
#pragma unroll
  for (int distance = 1; distance < warp_threads; distance *= 2) {
    const T below = from_below(value, distance);
    if (lane() >= distance) value = op(below, value);
  }
  return value;
}

/// Reduces the first `Lanes` lanes. The result is valid only in lane 0.
template <int Lanes = warp_threads, class T, class Op>
__device__ T warp_reduce(T value, Op op) {
#pragma unroll
  for (int distance = 1; distance < Lanes; distance *= 2)
    value = op(value, from_above(value, distance));
  return value;
}

}  // namespace assay::cuda
