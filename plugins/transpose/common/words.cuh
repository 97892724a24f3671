// Aligned words of several elements.
#pragma once

#include <cstdint>

namespace transpose {

/// Returns how many elements precede this one in its aligned group of `Count`.
template <int Count, class T>
__host__ __device__ int lead_of(const T* element) {
  return static_cast<int>(reinterpret_cast<std::uintptr_t>(element) / sizeof(T) % Count);
}

template <class T, int Bytes = 4>
struct alignas(sizeof(T) < Bytes ? Bytes : alignof(T)) Word {
  static constexpr int count = sizeof(T) < Bytes ? Bytes / sizeof(T) : 1;

  T values[count];
};

}  // namespace transpose
