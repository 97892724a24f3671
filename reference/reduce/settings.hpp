// A reduce case's parameters, validated, and its numbers.
#pragma once

#include "generate.hpp"
#include "user_values.hpp"

namespace reduce_reference {

struct Settings {
  Settings(const assay::Problem& given, std::uint64_t seed);

  /// Returns number i of the flat input, in which the components of each element are adjacent.
  template <class T>
  T number(std::int64_t i) const {
    if (file == nullptr) return generator.at<T>(i);
    const long double x = reference::real_at(*file, i);
    if constexpr (std::is_arithmetic_v<T>) {
      return static_cast<T>(x);
    } else {
      const auto high = static_cast<double>(x);
      return {high, std::isfinite(high) ? static_cast<double>(x - high) : 0};
    }
  }

  /// Only ragged rows have offsets.
  std::vector<std::int64_t> offsets() const;
  std::string label() const;

  std::string op;
  std::int32_t type = ASSAY_F32;  ///< F64 for double-double.
  bool double_double;
  bool result_on_host;
  std::int64_t rows = 1;
  std::int64_t n = 0;
  std::int64_t elements = 0;
  int components = 1;
  bool ragged = false;

  const assay_buffer* file;
  Generator generator;

 private:
  void read_generated_shape(const assay::Problem& given);
  void read_file_shape(const assay::Problem& given);
  void read_offsets(const assay::Problem& given);
  void require_no_overflow() const;
  void read_condition(const assay::Problem& given);

  const assay_buffer* offsets_file_;
  std::string values_name_;
  std::string lengths_;
};

}  // namespace reduce_reference
