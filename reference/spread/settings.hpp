// A spread case's parameters and files, validated, with the defaults filled in.
#pragma once

#include "generate.hpp"
#include "user_arrays.hpp"

#include <optional>
#include <string>
#include <vector>

namespace spread_reference {

struct Settings {
  /// Calls assay::invalid if a parameter or file is invalid.
  explicit Settings(const assay::Problem& given);

  std::int64_t cell_count() const { return std::int64_t{cells[0]} * cells[1] * cells[2]; }
  std::int64_t strength_count() const { return count * vectors; }
  std::int64_t grid_size() const { return cell_count() * vectors; }
  std::string label() const;

  std::int32_t type = ASSAY_F32;
  int dims = 0;
  int cells[3] = {1, 1, 1};
  std::int64_t count = 0;
  int vectors = 1;
  double period = two_pi;
  Distribution distribution = Distribution::uniform;
  Values values = Values::unit;

  std::optional<double> tolerance;
  double sigma = 2;
  int width = 0;
  double beta = 0;            ///< Stays 0 with the user's own table.
  std::vector<double> table;  ///< Empty for the direct kernel.
  bool random_table = false;  ///< The table then has only its size, and each plan draws the values.

  std::optional<UserPoints> points;
  std::optional<UserStrengths> strengths;

 private:
  void read_type(const assay::Problem& given);
  void read_grid(const std::string& text);
  void read_points(const assay::Problem& given);
  void read_vectors(const assay::Problem& given);
  void read_kernel(const assay::Problem& given);
  void check_limits() const;
  std::string grid_text() const;

  std::string distribution_name_ = "uniform";
  std::string values_name_ = "unit";
  bool own_table_ = false;
};

}  // namespace spread_reference
