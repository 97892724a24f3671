// The device-wide CUB algorithms that the variants use, compiled once for all of them.
// As in CUB, a call with no scratch only sets `bytes` to the scratch that it needs.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

namespace spread {

/// Replaces each value by the sum of those before it.
void exclusive_sum(void* scratch, std::size_t& bytes, std::uint32_t* values, int count,
                   cudaStream_t stream = nullptr);

/// Two arrays that a sort uses in turn.
struct DoubleBuffer {
  std::uint32_t* current() const { return arrays[selector]; }

  std::uint32_t* arrays[2];
  int selector = 0;
};

/// Sorts by the lowest `bits` of the keys. Equal keys keep their order.
void sort_pairs(void* scratch, std::size_t& bytes, DoubleBuffer& keys, DoubleBuffer& values,
                int count, int bits = 32, cudaStream_t stream = nullptr);

}  // namespace spread
