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
  explicit VectorRow(const assay::Complex<T>* values) {
#pragma GCC unroll 16
    for (int i = 0; i < count; ++i) parts_[i] = at(values, i).part;
  }

  VectorRow() = default;

  /// Adds N cells that need no alignment, times `weight`, to the row.
  void add(const assay::Complex<T>* cells, T weight) {
#pragma GCC unroll 16
    for (int i = 0; i < count; ++i) parts_[i] += weight * at(cells, i).part;
  }

  /// Takes one step of Horner's rule.
  void multiply_and_add(T z, const assay::Complex<T>* terms) {
#pragma GCC unroll 16
    for (int i = 0; i < count; ++i) parts_[i] = parts_[i] * z + at(terms, i).part;
  }

  /// Multiplies the real parts by those of `factor`, and the imaginary parts likewise.
  void scale(assay::Complex<T> factor) {
    Vector factors;
#pragma GCC unroll 16
    for (int i = 0; i < 2 * N / count; ++i) factors[i] = i % 2 == 0 ? factor.re : factor.im;
#pragma GCC unroll 16
    for (int i = 0; i < count; ++i) parts_[i] *= factors;
  }

  /// Returns the sums of the products of the real parts, and of the imaginary parts.
  assay::Complex<T> dot(const VectorRow& other) const {
    Vector sums = parts_[0] * other.parts_[0];
#pragma GCC unroll 16
    for (int i = 1; i < count; ++i) sums += parts_[i] * other.parts_[i];
    return folded<Bytes>(sums);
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

  struct [[gnu::packed, gnu::may_alias]] Unaligned {
    Vector part;
  };
  static const Unaligned& at(const assay::Complex<T>* cells, int i) {
    return reinterpret_cast<const Unaligned*>(cells)[i];
  }

  template <int Width>
  static assay::Complex<T> folded(const assay::cpu::Vector<T, Width>& sums) {
    if constexpr (Width == sizeof(assay::Complex<T>)) {
      return {sums[0], sums[1]};
    } else {
      assay::cpu::Vector<T, Width / 2> halves[2];
      std::memcpy(halves, &sums, Width);
      return folded<Width / 2>(halves[0] + halves[1]);
    }
  }

  Vector parts_[count] = {};
};

/// The kernel with each term twice, so that a row of weights lines up with a row of cells.
template <class T>
struct PairedKernel {
  explicit PairedKernel(const Args<T>& args) : plain(args), terms(args.terms) {
    for (int i = 0; i < args.table.size(); ++i)
      table[i / args.width][i % args.width] = {args.table[i], args.table[i]};
  }

  alignas(64) Complex<T> table[Spread::max_terms][Spread::max_width] = {};
  Kernel<T> plain;
  int terms;
};

/// A Stencil whose weights are evaluated a row at a time. Compilers do that badly by themselves.
template <class T, int D, int N, int Bytes>
struct RowStencil {
  /// `edges` has the point's u - w/2 along each axis.
  RowStencil(const PairedKernel<T>& kernel, const T* edges, const int (&cells)[3]) {
    VectorRow<T, N, Bytes> rows[D];
    T leads[D];
#pragma GCC unroll 3
    for (int axis = 0; axis < D; ++axis) {
      const Origin<T> origin = origin_at(edges[axis], cells[axis]);
      first[axis] = origin.cell;
      leads[axis] = origin.lead;
      rows[axis] = VectorRow<T, N, Bytes>(kernel.table[0]);
      if (kernel.terms > 0) continue;
      T direct[1][N];
      kernel.plain.template evaluate<1, N>({origin.lead}, direct);
      for (int i = 0; i < N; ++i) weights[axis][i] = {direct[0][i], direct[0][i]};
      rows[axis] = VectorRow<T, N, Bytes>(weights[axis]);
    }
    for (int t = 1; t < kernel.terms; ++t) {
#pragma GCC unroll 3
      for (int axis = 0; axis < D; ++axis)
        rows[axis].multiply_and_add(2 * leads[axis] - 1, kernel.table[t]);
    }
    along_x = rows[0];
#pragma GCC unroll 3
    for (int axis = 1; axis < D; ++axis) rows[axis].store(weights[axis]);
  }

  /// Returns the weight of row j in plane k.
  T across(int j, int k) const {
    return (D > 2 ? weights[D - 1][k].re : 1) * (D > 1 ? weights[D > 1 ? 1 : 0][j].re : 1);
  }

  int first[3] = {0, 0, 0};
  VectorRow<T, N, Bytes> along_x;
  Complex<T> weights[D][N];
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
