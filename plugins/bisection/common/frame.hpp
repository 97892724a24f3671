// Every search starts from a Frame: a power of two that scales the matrix, and an interval around
// the wanted eigenvalues.
#pragma once

#include <assay/bisection/contract.hpp>

#include <cmath>
#include <limits>

namespace bisection {

template <class T>
using Args = assay::Bisection::Args<T>;
using assay::ceil_div;
using assay::Span;

template <class T>
inline constexpr T epsilon = std::numeric_limits<T>::epsilon();
template <class T>
inline constexpr T infinity = std::numeric_limits<T>::infinity();
template <class T>
inline constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();
template <class T>
inline constexpr T min_pivot = std::numeric_limits<T>::min();
template <class T>
inline constexpr T smallest = std::numeric_limits<T>::denorm_min();

template <class T>
ASSAY_HOST_DEVICE T clamped(T value, T least, T most) {
  return value < least ? least : value > most ? most : value;
}

/// The eigenvalues of ranks `first` to `end` - 1 lie from `low` to `high`.
template <class T>
struct Interval {
  ASSAY_HOST_DEVICE T middle() const { return (low + high) / 2; }
  ASSAY_HOST_DEVICE int size() const { return end - first; }

  /// Return the two halves, given the count at the midpoint. Counts need not be monotonic in
  /// floating point, so the count is clamped to the parent's range (Demmel, Dhillon and Ren 1995).
  ASSAY_HOST_DEVICE Interval lower(int count) const {
    return {low, middle(), first, clamped(count, first, end)};
  }
  ASSAY_HOST_DEVICE Interval upper(int count) const {
    return {middle(), high, clamped(count, first, end), end};
  }

  T low;
  T high;
  int first;
  int end;
};

/// Consecutive rows of a matrix, each with the coupling before it. A GPU moves no load across a
/// branch, so a loop with branches is much faster if it loads a group at a time.
template <class T>
struct RowGroup {
  static constexpr int size = 8;
  T diagonals[size];
  T couplings[size];
};

/// One matrix of the batch, scaled so that its largest entry is from 1/8 to 1/4. Its norm is then
/// below 1, and nothing that matters overflows or underflows.
template <class T>
class Scaled {
 public:
  ASSAY_HOST_DEVICE Scaled(const Args<T>& args, int matrix)
      : n(args.n), diagonal_(args.diagonal_of(matrix)), offdiagonal_(args.offdiagonal_of(matrix)) {}
  ASSAY_HOST_DEVICE Scaled(const Args<T>& args, int matrix, int scale_exponent)
      : Scaled(args, matrix) {
    set_exponent(scale_exponent);
  }

  /// Returns the largest magnitude in row i, before scaling. A NaN gives infinity, because a
  /// maximum would otherwise drop it.
  ASSAY_HOST_DEVICE T largest_entry(int i) const {
    const auto size = [](T entry) { return std::fmin(std::fabs(entry), infinity<T>); };
    return std::fmax(size(diagonal_[i]), i > 0 ? size(offdiagonal_[i - 1]) : 0);
  }
  ASSAY_HOST_DEVICE void scale_for(T largest) {
    set_exponent(largest > 0 ? std::ilogb(largest) + 3 : 0);
  }
  /// The type may not hold the whole factor. Two halves of it round only what underflows.
  ASSAY_HOST_DEVICE void set_exponent(int scale_exponent) {
    exponent = scale_exponent;
    factors_[0] = std::scalbn(T{1}, -exponent / 2);
    factors_[1] = std::scalbn(T{1}, exponent / 2 - exponent);
  }

  ASSAY_HOST_DEVICE T diagonal(int i) const { return scaled(diagonal_[i]); }
  /// Returns the magnitude of the entry between rows i - 1 and i, or 0 at either end.
  ASSAY_HOST_DEVICE T coupling(int i) const {
    return i > 0 && i < n ? scaled(std::fabs(offdiagonal_[i - 1])) : 0;
  }
  ASSAY_HOST_DEVICE T radius(int i) const { return coupling(i) + coupling(i + 1); }
  /// Rows past the end are zeros.
  ASSAY_HOST_DEVICE RowGroup<T> group(int first) const {
    RowGroup<T> rows;
    for (int i = 0; i < rows.size; ++i) {
      rows.diagonals[i] = first + i < n ? diagonal(first + i) : 0;
      rows.couplings[i] = coupling(first + i);
    }
    return rows;
  }

  int n;
  int exponent = 0;

 private:
  ASSAY_HOST_DEVICE T scaled(T entry) const { return entry * factors_[0] * factors_[1]; }

  const T* diagonal_;
  const T* offdiagonal_;
  T factors_[2] = {1, 1};
};

/// Returns the next pivot in the factorisation of A - xI. As in LAPACK, a zero pivot is treated as
/// negative, so the negative pivots count the eigenvalues up to and including x.
template <class T>
ASSAY_HOST_DEVICE T next_pivot(T diagonal, T x, T coupling_squared_over_pivot) {
  const T next = (diagonal - x) - coupling_squared_over_pivot;
  return std::fabs(next) < min_pivot<T> ? -min_pivot<T> : next;
}

template <class T>
ASSAY_HOST_DEVICE int count_up_to(const Scaled<T>& matrix, T x) {
  int count = 0;
  T pivot = 1;
  for (int first = 0; first < matrix.n; first += RowGroup<T>::size) {
    const auto [diagonals, couplings] = matrix.group(first);
    for (int i = 0; i < RowGroup<T>::size; ++i) {
      if (first + i == matrix.n) break;
      const T square = couplings[i] * couplings[i];
      const bool is_normal = square >= min_pivot<T>;
      const T ratio = (is_normal ? square : couplings[i]) / pivot;
      pivot = next_pivot(diagonals[i], x, is_normal ? ratio : couplings[i] * ratio);
      count += pivot < 0 ? 1 : 0;
    }
  }
  return count;
}

template <class T>
struct Frame {
  /// A zeroed frame selects no eigenvalue. It is used for a matrix with a non-finite entry.
  Frame() = default;

  /// Takes the Gerschgorin bounds. Their rounding is within the tolerance, so they need no
  /// widening.
  ASSAY_HOST_DEVICE Frame(const Args<T>& args, int scale_exponent, T low, T high)
      : all{low, high, 0, args.n},
        first(args.first),
        end(args.end),
        exponent(scale_exponent),
        resolution(epsilon<T> * std::fmax(-low, high)),
        width(std::fmax(static_cast<T>(std::fmin(std::scalbn(args.tolerance, -exponent), 2.0)),
                        resolution)) {}

  /// Scales an end of a range of values, and clamps it near the spectrum.
  ASSAY_HOST_DEVICE T scaled(T value) const {
    return clamped<T>(std::scalbn(value, -exponent), -0.875, 0.875);
  }

  /// Restricts the frame to a range of values, given the counts at its ends.
  ASSAY_HOST_DEVICE void restrict(const Args<T>& args, int count_above, int count_up_to) {
    first = count_above;
    end = clamped(count_up_to, first, args.n);
    all = {clamped(scaled(args.above), all.low, all.high),
           clamped(scaled(args.up_to), all.low, all.high), first, end};
  }

  ASSAY_HOST_DEVICE int found() const { return end - first; }
  ASSAY_HOST_DEVICE Interval<T> wanted() const { return {all.low, all.high, first, end}; }
  ASSAY_HOST_DEVICE bool is_narrow(T low, T high) const { return high - low <= width; }
  ASSAY_HOST_DEVICE T unscaled(T x) const { return std::scalbn(x, exponent); }

  Interval<T> all;  ///< Has the true counts, which can extend past a wanted range of indices.
  int first;
  int end;
  int exponent;
  T resolution;  ///< At least the floating-point spacing in the spectrum, so every search ends.
  T width;       ///< An interval no wider than this is finished.
};

/// Scales the matrix, and frames it with one thread.
template <class T>
ASSAY_HOST_DEVICE Frame<T> frame_of(const Args<T>& args, Scaled<T>& matrix) {
  const auto larger = [](T a, T b) { return a < b ? b : a; };
  T largest = 0;
  for (int i = 0; i < args.n; ++i) largest = larger(largest, matrix.largest_entry(i));
  if (largest == infinity<T>) return {};
  matrix.scale_for(largest);

  T low = infinity<T>;
  T high = -infinity<T>;
  for (int i = 0; i < args.n; ++i) {
    low = -larger(-low, matrix.radius(i) - matrix.diagonal(i));
    high = larger(high, matrix.diagonal(i) + matrix.radius(i));
  }
  Frame<T> frame(args, matrix.exponent, low, high);
  if (args.by_value) {
    frame.restrict(args, count_up_to(matrix, frame.scaled(args.above)),
                   count_up_to(matrix, frame.scaled(args.up_to)));
  }
  return frame;
}

}  // namespace bisection
