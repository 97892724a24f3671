// Estimates how many poles will be live in a matrix's large merges, without making any. They are
// the eigenvectors that reach the tear from either side.
#pragma once

#include "merges.hpp"

namespace bisection::divide {

/// This holds within a quarter for random, block-diagonal, graded and Wilkinson's matrices.
inline constexpr double poles_per_row_reached = 1.8;
inline constexpr int max_period = 32;

/// Returns the number of rows from its start that `reach_from` may read.
ASSAY_HOST_DEVICE inline int rows_read(int limit) {
  return limit + 2 * max_period + RowGroup<double>::size + 1;
}

/// Returns the weakest coupling if the rows from `begin` to `end` are periodic, and otherwise 0.
template <class T>
ASSAY_HOST_DEVICE double periodic_coupling(const Scaled<T>& matrix, int begin, int end) {
  for (int period = 1; period <= max_period; ++period) {
    if (matrix.diagonal(begin) != matrix.diagonal(begin + period)) continue;
    T weakest = 1;
    int row = begin;
    for (; row < end; row += RowGroup<T>::size) {
      const RowGroup<T> own = matrix.group(row);
      const RowGroup<T> later = matrix.group(row + period);
      T difference = 0;
      for (int i = 0; i < RowGroup<T>::size; ++i) {
        difference += std::fabs(own.diagonals[i] - later.diagonals[i]) +
                      std::fabs(own.couplings[i] - later.couplings[i]);
        weakest = std::fmin(weakest, own.couplings[i]);
      }
      if (difference != 0) break;
    }
    if (row - begin >= max_period) return row >= end ? weakest : 0;
  }
  return 0;
}

/// Returns after how many rows an eigenvector that peaks at `start` is deflated, or about `limit`
/// if that is less. It decays as fast as the solutions of its recurrence grow. The row's entries
/// give a typical eigenvalue.
template <class T>
ASSAY_HOST_DEVICE int decay_from(const Scaled<T>& matrix, int start, int limit) {
  const double x = double{matrix.diagonal(start)} + matrix.coupling(start + 1);
  double entry = 1;
  double pull = 0;                          // The previous entry times its coupling.
  double own = x - matrix.diagonal(start);  // The present row's factor of `entry`.
  for (int reached = 0; reached < limit; reached += RowGroup<T>::size) {
    const auto [diagonals, couplings] = matrix.group(start + reached + 1);
    for (int i = 0; i < RowGroup<T>::size; ++i) {
      if (couplings[i] <= negligible<T> * std::fmax(std::fabs(entry), 1.0)) return reached + i;
      const double next = quotient(own * entry - pull, couplings[i]);
      pull = couplings[i] * entry;
      entry = next;
      own = x - diagonals[i];
    }
  }
  return limit;
}

struct Reach {
  int rows;
  bool in_bands;  ///< Whether the eigenvalues lie in a few narrow bands.
};

template <class T>
ASSAY_HOST_DEVICE Reach reach_from(const Scaled<T>& matrix, int start, int limit) {
  const double weakest = periodic_coupling(matrix, start + 1, start + 1 + limit + max_period);
  if (weakest == 0) return {decay_from(matrix, start, limit), false};
  // A periodic matrix's eigenvectors extend over all of it. But its bands are no wider than its
  // weakest coupling, and poles that coincide are deflated too. In f64, rounding parts more of
  // them.
  const double distinct = weakest / ((sizeof(T) == 4 ? 16 : 4) * negligible<T>);
  return {static_cast<int>(std::fmin(distinct, 1.0 * limit)), distinct < limit};
}

}  // namespace bisection::divide
