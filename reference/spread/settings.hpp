// A spread case's parameters and files, validated, with the defaults filled in.
#pragma once

#include "samples.hpp"

namespace spread_reference {

struct Settings : Samples {
  /// Calls assay::invalid if a parameter or file is invalid.
  explicit Settings(const assay::Problem& given);

  std::int64_t strength_count() const { return count * vectors; }
  std::int64_t grid_size() const { return grid.count() * vectors; }
  bool is_fitted() const { return beta != 0 && terms != 0; }
  std::string label() const;

  Extents grid;
  std::optional<double> tolerance;
  double sigma = 2;
  int width = 0;
  double beta = 0;                ///< Stays 0 with the user's own table.
  int terms = 0;                  ///< The rows of the kernel's table. The direct kernel has none.
  std::vector<double> own_table;  ///< The user's. Any other is made when its buffer is filled.
  bool random_table = false;

 private:
  void read_kernel(const assay::Problem& given);
  void check_limits() const;

  bool own_beta_ = false;
};

}  // namespace spread_reference
