// Reads the user's arrays as points, strengths and a kernel table, whatever their type and layout.
#pragma once

#include <assay/problem.hpp>

#include <complex>
#include <vector>

namespace spread_reference {

/// Shape (..., d) or (d, ...); a vector, in 1D; complex numbers x + iy of any shape, in 2D; or a
/// trajectory from BART: complex, of shape (3, ...), with no imaginary parts, and z = 0 in 2D.
class UserPoints {
 public:
  /// `dims` is the grid's, or 0 to take it from the array.
  UserPoints(const assay_buffer& array, int dims);

  int dims() const { return dims_; }
  std::int64_t count() const { return count_; }
  bool from_bart() const { return from_bart_; }
  /// A coordinate over 4 periods from 0 is reduced, exactly, to within one.
  double coordinate(int axis, std::int64_t point, double period) const;

 private:
  double stored(int axis, std::int64_t point) const;

  const assay_buffer* array_;
  bool from_bart_;
  int dims_ = 0;
  std::int64_t count_ = 0;
  bool axis_first_ = false;
};

/// Complex or real numbers, or pairs of (real, imaginary), of any shape. The axes that count the
/// vectors are the first, or else the last. In k-space data from BART, axis 3 counts the coils.
class UserStrengths {
 public:
  /// `vectors` is 0 to take it from the array, and `from_bart` says that the points came from BART.
  UserStrengths(const assay_buffer& array, std::int64_t count, std::int64_t vectors,
                bool from_bart);

  /// For when no points file says how many there are.
  static std::int64_t count_in(const assay_buffer& array);

  std::int64_t vectors() const { return vectors_; }
  /// One vector after another.
  std::complex<double> operator[](std::int64_t i) const;
  double largest() const { return largest_; }

 private:
  void find_coils();
  void find_vectors();

  const assay_buffer* array_;
  std::int64_t count_;
  std::int64_t vectors_;
  bool pairs_ = true;
  std::int64_t run_ = 0;  ///< The strengths of one vector that lie together in the array.
  double largest_ = 0;
};

/// The values of a table of shape (terms, width).
std::vector<double> user_table(const assay_buffer& array);

}  // namespace spread_reference
