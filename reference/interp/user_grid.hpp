// Reads the user's array as the grids to interpolate, or as the modes of a transform.
#pragma once

#include "extents.hpp"
#include "generate.hpp"

#include <assay/problem.hpp>

#include <complex>
#include <optional>

namespace interp_reference {

/// Accepts what spread writes: ([vectors,] n3, n2, n1), or in a BART file (n1, n2, n3, vectors).
/// Real numbers could be values or pairs, so they need the `parameter` that gives the sides.
class UserGrid {
 public:
  UserGrid(const assay_buffer& array, const assay::Problem& given, const char* parameter);

  /// These two are the parameters that the array implies. The first is empty if it implies none.
  const std::string& grid() const { return grid_; }
  std::int64_t vectors() const { return vectors_; }
  bool is_single() const { return array_->type == ASSAY_F32 || array_->type == ASSAY_C64; }

  /// Refuses an array that does not fit the case, and returns its largest magnitude.
  double validate(const spread_reference::Extents& extents, std::int32_t type);
  /// Index i runs along x first, and through the vectors last.
  std::complex<double> operator[](std::int64_t i) const;

 private:
  const assay_buffer* array_;
  std::vector<std::int64_t> sides_;  ///< The fastest axis comes first.
  std::string grid_;
  std::int64_t vectors_;
  bool pairs_ = true;
};

/// Fills the buffer from the file, or from the generator if there is none.
void fill_grid(const std::optional<UserGrid>& file, const spread_reference::Generator& generator,
               const assay_buffer& buffer);

}  // namespace interp_reference
