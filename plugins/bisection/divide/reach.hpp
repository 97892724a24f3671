// Estimates how many poles will be live in a matrix's large merges, without making any. They are
// the eigenvectors that reach the tear from either side.
#pragma once

#include "merges.hpp"

namespace bisection::divide {

/// This holds within a quarter for random, block-diagonal, graded and Wilkinson's matrices.
inline constexpr double poles_per_row_reached = 1.8;
inline constexpr int max_period = 32;

/// Returns the number of rows from its start that `reach_from` may read.
ASSAY_HOST_DEVICE inline int rows_read(int limit) { return limit + 2 * max_period; }

/// The eigenvectors of a periodic matrix extend over all of it, however weakly it is coupled.
template <class T>
ASSAY_HOST_DEVICE bool is_periodic(const Scaled<T>& matrix, int begin, int end) {
  for (int period = 1; period <= max_period; ++period) {
    int i = begin;
    while (i < end && matrix.diagonal(i) == matrix.diagonal(i + period) &&
           matrix.coupling(i) == matrix.coupling(i + period) && matrix.coupling(i) > negligible<T>)
      ++i;
    if (i == end) return true;
  }
  return false;
}

/// Returns after how many rows an eigenvector that peaks at `start` is deflated, or `limit` if that
/// is less. It decays as fast as the solutions of its recurrence grow. The row's entries give a
/// typical eigenvalue.
template <class T>
ASSAY_HOST_DEVICE int reach_from(const Scaled<T>& matrix, int start, int limit) {
  if (is_periodic(matrix, start + 1, start + limit + max_period)) return limit;
  const double x = double{matrix.diagonal(start)} + matrix.coupling(start + 1);
  double entry = 1;
  double pull = 0;  // The previous entry times its coupling.
  for (int row = start; row < start + limit; ++row) {
    const double coupling = matrix.coupling(row + 1);
    if (coupling <= negligible<T> * std::fmax(std::fabs(entry), 1.0)) return row - start;
    const double next = quotient((x - matrix.diagonal(row)) * entry - pull, coupling);
    pull = coupling * entry;
    entry = next;
  }
  return limit;
}

}  // namespace bisection::divide
