// Collects the numbers of a text file as they are read.
#pragma once

#include "arrays/array.hpp"

namespace assay {

class Numbers {
 public:
  /// Adds a real or complex number, or returns false if the field is neither.
  bool add(std::string_view field);

  std::size_t size() const { return reals_.size(); }
  /// Returns the real part of number `i`.
  double operator[](std::size_t i) const { return reals_[i]; }

  /// The element type is c128 if any number is complex, i64 if all are integers and f64 could round
  /// them or their sum, and f64 otherwise.
  Array take(std::size_t columns);

 private:
  std::vector<double> reals_;
  std::vector<double> imaginaries_;   ///< This ends at the last complex number.
  std::vector<std::int64_t> wholes_;  ///< This ends before the first non-integer.
  long double whole_sizes_ = 0;
};

}  // namespace assay
