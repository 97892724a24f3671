// Passes a value from one block to others in the same launch, without a fence. Each 32 bits of the
// value share one atomic word with a status tag, the stamp.
#pragma once

#include <cuda/atomic>

#include <cstdint>
#include <cstring>

namespace assay::cuda {

template <class T>
class Mailbox {
 public:
  /// The stamp of a zeroed mailbox.
  static constexpr unsigned empty = 0;

  __device__ void post(T value, unsigned stamp) {
    unsigned parts[size] = {};
    std::memcpy(parts, &value, sizeof value);
#pragma unroll
    for (int i = 0; i < size; ++i)
      Word(words_[i]).store(std::uint64_t{stamp} << 32 | parts[i], ::cuda::memory_order_relaxed);
  }

  /// Returns the stamp, or `empty` while a post is only partly written.
  __device__ unsigned peek(T& value) {
    std::uint64_t seen[size];
#pragma unroll
    for (int i = 0; i < size; ++i) seen[i] = Word(words_[i]).load(::cuda::memory_order_relaxed);
    unsigned parts[size];
    auto stamp = static_cast<unsigned>(seen[0] >> 32);
#pragma unroll
    for (int i = 0; i < size; ++i) {
      parts[i] = static_cast<unsigned>(seen[i]);
      if (seen[i] >> 32 != stamp) stamp = empty;
    }
    std::memcpy(&value, parts, sizeof value);
    return stamp;
  }

  /// Spins until a value is posted. As in CUB's scan, the posting block must have a lower index, so
  /// that it has already started.
  __device__ T wait() {
    T value;
    while (peek(value) == empty) {
    }
    return value;
  }

 private:
  using Word = ::cuda::atomic_ref<std::uint64_t, ::cuda::thread_scope_device>;
  static constexpr int size = (sizeof(T) + 3) / 4;
  std::uint64_t words_[size];
};

}  // namespace assay::cuda
