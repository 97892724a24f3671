// A spread case's parameters and files, validated, with the defaults filled in.
#pragma once

#include "samples.hpp"

namespace spread_reference {

struct Settings : Samples {
  /// Calls assay::invalid if a parameter or file is invalid.
  explicit Settings(const assay::Problem& given);

  std::int64_t strength_count() const { return count * vectors; }
  std::int64_t grid_size() const { return grid.count() * vectors; }
  std::string label() const;

  Extents grid;
  std::optional<double> tolerance;
  double sigma = 2;
  int width = 0;
  double beta = 0;            ///< Stays 0 with the user's own table.
  std::vector<double> table;  ///< Empty for the direct kernel.
  bool random_table = false;  ///< The table then has only its size, and each plan draws the values.

 private:
  void read_kernel(const assay::Problem& given);
  void check_limits() const;

  bool own_table_ = false;
  bool own_beta_ = false;
};

}  // namespace spread_reference
