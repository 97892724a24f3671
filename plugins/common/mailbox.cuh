// A value that one block posts for others in the same launch, with no fence: every 32 bits of it
// travel in one atomic word with the stamp that says what they are.
#pragma once

#include <cuda/atomic>

#include <cstdint>
#include <cstring>

namespace common {

template <class T>
class Mailbox {
 public:
  /// The stamp of a box that has been zeroed.
  static constexpr unsigned empty = 0;

  __device__ void post(T value, unsigned stamp) {
    unsigned parts[size];
    std::memcpy(parts, &value, sizeof value);
#pragma unroll
    for (int i = 0; i < size; ++i)
      Word(words_[i]).store(std::uint64_t{stamp} << 32 | parts[i], cuda::memory_order_relaxed);
  }

  /// Returns the stamp, which is `empty` too while a post is half written.
  __device__ unsigned peek(T& value) {
    std::uint64_t seen[size];
#pragma unroll
    for (int i = 0; i < size; ++i) seen[i] = Word(words_[i]).load(cuda::memory_order_relaxed);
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

  /// The poster must be a block of lower index, which has therefore started, as in CUB's scan.
  __device__ T wait() {
    T value;
    while (peek(value) == empty) {
    }
    return value;
  }

 private:
  using Word = cuda::atomic_ref<std::uint64_t, cuda::thread_scope_device>;
  static constexpr int size = sizeof(T) / 4;
  std::uint64_t words_[size];
};

}  // namespace common
