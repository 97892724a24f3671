// A bisection case's parameters, validated, and the entries of its matrices.
#pragma once

#include "generate.hpp"
#include "user_matrix.hpp"

#include <optional>

namespace bisection_reference {

struct Settings {
  Settings(const assay::Problem& given, std::uint64_t seed);

  /// The entries are rounded to the case's type.
  double diagonal(int matrix, int i) const;
  double offdiagonal(int matrix, int i) const;
  std::string label() const;

  std::int32_t type = ASSAY_F64;
  int n = 0;
  int batch = 1;
  double tolerance = 0;
  int first = 0;
  int end = 0;
  bool by_value = false;
  double above = -HUGE_VAL;
  double up_to = HUGE_VAL;

 private:
  void read_matrices(const assay::Problem& given, std::uint64_t seed);
  void read_range(const assay::Problem& given);
  double rounded(double value) const {
    return type == ASSAY_F32 ? static_cast<float>(value) : value;
  }

  std::optional<UserMatrix> user_;
  Generator generator_{};
  double scale_ = 1;
  std::string matrix_label_;
  std::string range_label_;
};

}  // namespace bisection_reference
