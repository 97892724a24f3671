// Reads the user's arrays as points, strengths and a kernel table, whatever their type and layout.
#pragma once

#include <assay/problem.hpp>

#include <complex>
#include <vector>

namespace spread_reference {

/// Accepts shape (..., d) or (d, ...); a vector in 1D; complex numbers x + iy of any shape in 2D;
/// or a BART trajectory, which is complex, of shape (3, ...), with no imaginary parts, and z = 0 in
/// 2D.
class UserPoints {
 public:
  /// `dims` is the grid's dimension, or 0 to take it from the array.
  UserPoints(const assay_buffer& array, int dims);

  int dims() const { return dims_; }
  std::int64_t count() const { return count_; }
  bool from_bart() const { return from_bart_; }
  /// A coordinate over 4 periods from 0 is reduced, exactly, to within one period.
  double coordinate(int axis, std::int64_t point, double period) const;
  double stored(int axis, std::int64_t point) const;

 private:
  const assay_buffer* array_;
  bool from_bart_;
  int dims_ = 0;
  std::int64_t count_ = 0;
  bool axis_first_ = false;
};

/// Accepts complex numbers, real numbers or (real, imaginary) pairs, of any shape. The leading axes
/// index the vectors, or else the trailing axes do. In BART's k-space data, axis 3 indexes the
/// coils.
class UserStrengths {
 public:
  /// `vectors` is 0 to take it from the array, and `from_bart` says that the points came from BART.
  UserStrengths(const assay_buffer& array, std::int64_t count, std::int64_t vectors,
                bool from_bart);

  /// Returns the number of strengths, which sets the point count if there is no points file.
  static std::int64_t count_in(const assay_buffer& array);

  std::int64_t vectors() const { return vectors_; }
  /// Index i runs through all the points of one vector before the next vector.
  std::complex<double> operator[](std::int64_t i) const;
  double largest() const { return largest_; }

 private:
  void find_coils();
  void find_vectors();

  const assay_buffer* array_;
  std::int64_t count_;
  std::int64_t vectors_;
  bool pairs_ = true;
  std::int64_t run_ = 0;  ///< How many strengths of one vector are contiguous in the array.
  double largest_ = 0;
};

/// Returns the values of a table of shape (terms, width).
std::vector<double> user_table(const assay_buffer& array);

}  // namespace spread_reference
