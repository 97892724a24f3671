// The reference: Sturm counts by pivots, in a type wider than the case's. No variant shares this.
#pragma once

#include <assay/portable.hpp>

#include <memory>
#include <vector>

namespace bisection_reference {

/// A batch, each matrix scaled by a power of two so that its largest entry is near 1.
struct ScaledBatch {
  int n;
  bool single;                   ///< Whether the case is in f32.
  std::vector<double> diagonal;  ///< Shape (batch, n).
  std::vector<double> coupling;  ///< The same: the entry before each row, so the first is 0.
  std::vector<int> exponent;     ///< Of what a matrix was divided by.
  std::vector<double> norm;      ///< After that.
};

/// The point x + offset, which a double could not hold, for one matrix.
struct Shift {
  int matrix;
  double x;
  double offset;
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
    pivot = (Wide(diagonal[i]) - x) - Wide(coupling[i]) * coupling[i] / pivot;
    if (pivot < least && !(pivot < -least)) pivot = Wide(-least);
    count += pivot < 0 ? 1 : 0;
  }
  return count;
}

class Counter {
 public:
  virtual ~Counter() = default;
  virtual std::vector<int> count(const std::vector<Shift>& shifts) const = 0;
  /// How many rows it gets through in several seconds.
  virtual double affordable_rows() const = 0;
};

/// In long double, or in double for f32. It borrows the batch.
std::unique_ptr<Counter> make_host_counter(const ScaledBatch& batch);

}  // namespace bisection_reference
