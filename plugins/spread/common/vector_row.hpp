// A row of complex numbers in the CPU's vector registers.
#pragma once

#include <assay/cpu/simd.hpp>
#include <assay/portable.hpp>

#include <cstring>

namespace spread {

template <class T, int N, int Bytes>
class VectorRow {
 public:
  explicit VectorRow(const assay::Complex<T> (&values)[N]) {
    std::memcpy(parts_, values, sizeof parts_);
  }

  /// Adds the row, times `weight`, to N cells that need no alignment.
  void add_to(assay::Complex<T>* cells, T weight) const {
#pragma GCC unroll 16
    for (int i = 0; i < count; ++i) {
      void* part = cells + i * (N / count);
      Vector sum;
      std::memcpy(&sum, part, Bytes);
      sum += weight * parts_[i];
      std::memcpy(part, &sum, Bytes);
    }
  }

 private:
  using Vector = assay::cpu::Vector<T, Bytes>;
  static constexpr int count = N * sizeof(assay::Complex<T>) / Bytes;
  Vector parts_[count];
};

}  // namespace spread
