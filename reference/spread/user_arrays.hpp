// Reads the user's arrays as points, strengths and a kernel table, whatever their type and layout.
#pragma once

#include <assay/problem.hpp>

#include <complex>
#include <vector>

namespace spread_reference {

/// Shape (..., d) or (d, ...); a vector, in 1D; or complex numbers x + iy of any shape, in 2D.
class UserPoints {
 public:
  /// `dims` is the grid's, or 0 to take it from the array.
  UserPoints(const assay_buffer& array, int dims);

  int dims() const { return dims_; }
  std::int64_t count() const { return count_; }
  /// A coordinate over 4 periods from 0 is reduced, exactly, to within one.
  double coordinate(int axis, std::int64_t point, double period) const;

 private:
  const assay_buffer* array_;
  int dims_ = 0;
  std::int64_t count_ = 0;
  bool axis_first_ = false;
};

/// Complex or real numbers of any shape, or `count` rows of (real, imaginary).
class UserStrengths {
 public:
  UserStrengths(const assay_buffer& array, std::int64_t count);

  /// For when no points file says how many there are.
  static std::int64_t count_in(const assay_buffer& array);

  std::complex<double> operator[](std::int64_t point) const;
  double largest() const { return largest_; }

 private:
  const assay_buffer* array_;
  bool pairs_;
  double largest_ = 0;
};

/// The values of a table of shape (terms, width).
std::vector<double> user_table(const assay_buffer& array);

}  // namespace spread_reference
