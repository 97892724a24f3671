// Counts eigenvalues without division, from the sign changes of the leading principal minors:
//
//     p[i] = (d[i] - x) p[i - 1] - e[i - 1]^2 p[i - 2].
//
// One pass of this recurrence over the matrix is a sweep. Off-diagonal entries (couplings) are
// raised to a floor far below the tolerance. Two consecutive minors are then never both zero, a
// zero minor gives one sign change whichever sign it has, and a row shrinks the pair by at most
// floor^2 / 3. A quick pass over some rows rescales the pair rarely, and detects when that was not
// enough. A careful one rescales often enough for the worst case.
#pragma once

#include "frame.hpp"

namespace bisection {

template <class T>
struct Minors;

template <>
struct Minors<float> {
  using Bits = std::uint32_t;
  static constexpr int fraction_bits = 23;
  static constexpr int bias = 127;
  static constexpr float floor = 0x1p-29F;
  static constexpr int quick_rows = 16;
  static constexpr int careful_rows = 2;
  static constexpr int home = 90;  ///< The exponent that the larger of the pair is rescaled to.
  static constexpr float start = 0x1p90F;
};

template <>
struct Minors<double> {
  using Bits = std::uint64_t;
  static constexpr int fraction_bits = 52;
  static constexpr int bias = 1023;
  static constexpr double floor = 0x1p-58;
  static constexpr int quick_rows = 32;
  static constexpr int careful_rows = 8;
  static constexpr int home = 500;
  static constexpr double start = 0x1p500;
};

/// The smallest biased exponent that one multiplication can rescale to `home`.
template <class T>
inline constexpr int min_exponent = Minors<T>::home;

template <class T>
struct alignas(2 * sizeof(T)) Row {
  T diagonal;
  T coupling_squared;
};

/// Rounds n up to whole groups of rows. The padding rows come first, are uncoupled, and lie above
/// the spectrum.
template <class T>
ASSAY_HOST_DEVICE int padded_rows(int n) {
  return ceil_div(n, Minors<T>::quick_rows) * Minors<T>::quick_rows;
}

template <class T>
ASSAY_HOST_DEVICE Row<T> padded_row(const Scaled<T>& matrix, int padded) {
  const int i = padded - (padded_rows<T>(matrix.n) - matrix.n);
  if (i < 0) return {2, 0};
  const T coupling = i == 0 ? 0 : std::fmax(matrix.coupling(i), Minors<T>::floor);
  return {matrix.diagonal(i), coupling * coupling};
}

/// The result of a sweep at x.
template <class T>
struct Probe {
  T x;
  int count;        ///< The number of eigenvalues below x.
  double log_size;  ///< log |determinant|, up to a constant, or NaN if unknown.
};

/// Returns log |determinant|, given the last minor and the total exponent removed by rescaling.
template <class T>
ASSAY_HOST_DEVICE double log_size(T minor, std::int64_t exponent) {
  const double size = std::fmax(std::fabs(static_cast<double>(minor)), Minors<T>::start * 0x1p-200);
  return std::log(size) + 0.6931471805599453 * static_cast<double>(exponent);
}

}  // namespace bisection
