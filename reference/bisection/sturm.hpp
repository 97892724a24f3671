// The reference computes Sturm counts from pivots, in a type wider than the case's. No variant
// shares this code.
#pragma once

#include <assay/portable.hpp>

#include <memory>
#include <vector>

namespace bisection_reference {

/// A batch in which each matrix is scaled by a power of two so that its largest entry is near 1.
struct ScaledBatch {
  int n;
  bool single;                   ///< Whether the case is in f32.
  std::vector<double> diagonal;  ///< Shape (batch, n).
  std::vector<double> coupling;  ///< Shape (batch, n). Entry i joins rows i - 1 and i, or is 0.
  std::vector<int> exponent;     ///< Each matrix was divided by 2^exponent.
  std::vector<double> norm;      ///< The 1-norm of each scaled matrix.
};

/// A shift of one matrix by x + offset. It has two parts because one double is not precise enough.
struct Shift {
  int matrix;
  double x;
  double offset;
  /// Unless it is 0, each squared off-diagonal entry may change by this share of itself. The count
  /// is then the greatest that such changes allow if this is positive, and the least if it is
  /// negative.
  double lean = 0;
};

/// The number of eigenvalues up to and including the shift.
template <class Wide>
ASSAY_HOST_DEVICE int sturm_count(const double* diagonal, const double* coupling, int n,
                                  const Shift& shift) {
  constexpr double least = 0x1p-900;
  const Wide x = Wide(shift.x) - Wide(-shift.offset);
  const std::int64_t first = std::int64_t{shift.matrix} * n;
  Wide pivot(1.0);
  int count = 0;
  for (std::int64_t i = first; i < first + n; ++i) {
    // The entry is not squared first, since that could underflow.
    const Wide term = Wide(coupling[i]) / pivot * coupling[i];
    pivot = (Wide(diagonal[i]) - x) - term * (1 + (term < 0 ? -shift.lean : shift.lean));
    if (pivot < least && !(pivot < -least)) pivot = Wide(-least);
    count += pivot < 0 ? 1 : 0;
  }
  return count;
}

class Counter {
 public:
  virtual ~Counter() = default;
  virtual std::vector<int> count(const std::vector<Shift>& shifts) const = 0;
  /// Returns the number of matrix rows that it can process in several seconds.
  virtual double affordable_rows() const = 0;
};

/// The counter uses long double, or double for f32. It borrows the batch.
std::unique_ptr<Counter> make_host_counter(const ScaledBatch& batch);

}  // namespace bisection_reference
