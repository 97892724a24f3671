// A transpose case's parameters, validated.
#pragma once

#include "pattern.hpp"

#include <assay/problem.hpp>

namespace transpose_reference {

struct Settings {
  explicit Settings(const assay::Problem& given);

  std::int64_t count() const { return batch * rows * cols; }
  std::string label() const;
  Pattern pattern(std::uint64_t seed) const;

  std::int64_t rows;
  std::int64_t cols;
  std::int64_t batch;
  bool column_major;
  std::int32_t type;
  std::string values;
  bool may_hold_nan = false;
  const assay_buffer* file;  ///< Null for a generated matrix.

 private:
  void read_file(const assay::Problem& given);
};

}  // namespace transpose_reference
