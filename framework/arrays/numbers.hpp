// The numbers of a text file, as they are read.
#pragma once

#include "arrays/array.hpp"

namespace assay {

class Numbers {
 public:
  /// Says whether the field is a real or a complex number.
  bool add(std::string_view field);

  std::size_t size() const { return reals_.size(); }
  /// Its real part.
  double operator[](std::size_t i) const { return reals_[i]; }

  /// Of c128 if any is complex; of i64 if all are whole and f64 could round them or their sum; and
  /// otherwise of f64.
  Array take(std::size_t columns);

 private:
  std::vector<double> reals_;
  std::vector<double> imaginaries_;   ///< Up to the last complex number.
  std::vector<std::int64_t> wholes_;  ///< Up to the first number that is not whole.
  long double whole_sizes_ = 0;
};

}  // namespace assay
