// A row of complex numbers in the CPU's vector registers.
#pragma once

#include "stencil.hpp"

#include <assay/cpu/simd.hpp>

#include <cstring>
#include <numeric>

namespace spread {

template <class T, int N, int Bytes>
class VectorRow {
 public:
  explicit VectorRow(const assay::Complex<T> (&values)[N]) {
    std::memcpy(parts_, values, sizeof parts_);
  }

  VectorRow() = default;

  /// Adds N cells that need no alignment, times `weight`, to the row.
  void add(const assay::Complex<T>* cells, T weight) {
#pragma GCC unroll 16
    for (int i = 0; i < count; ++i) {
      Vector part;
      std::memcpy(&part, cells + i * (N / count), Bytes);
      parts_[i] += weight * part;
    }
  }

  void store(assay::Complex<T> (&values)[N]) const { std::memcpy(values, parts_, sizeof parts_); }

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
  Vector parts_[count] = {};
};

/// Calls `body.operator()<dims, n, bytes>()`, compiled for the widest vectors that the CPU and
/// `vector_bits` allow. A stencil's row fits n cells, which are whole vectors of `bytes`.
template <class T, class Body>
void with_vector_rows(const Args<T>& args, int vector_bits, Body body) {
  constexpr int step = 32 / sizeof(Complex<T>);
  with_constant<1, 3>(args.dims, [&](auto dims) {
    with_constant<1, Spread::max_width / step>(ceil_div(args.width, step), [&](auto steps) {
      constexpr int d = decltype(dims)::value;
      constexpr int n = decltype(steps)::value * step;
      assay::cpu::with_simd(
          [&](auto bytes) {
            constexpr int row_bytes = n * sizeof(Complex<T>);
            body.template operator()<d, n, std::gcd(decltype(bytes)::value, row_bytes)>();
          },
          vector_bits);
    });
  });
}

}  // namespace spread
