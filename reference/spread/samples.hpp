// The points and strengths of a case, whether generated or the user's. Interp and nufft share this.
#pragma once

#include "extents.hpp"
#include "generate.hpp"
#include "user_arrays.hpp"

#include <assay/operation.hpp>

#include <optional>

namespace spread_reference {

struct Samples {
  /// `grid_dims` is 0 to take the dimension from the points, or else 3. Calls assay::invalid if a
  /// parameter or file is invalid.
  Samples(const assay::Problem& given, int grid_dims);

  /// Sets the number of vectors to what the file of this role has.
  void set_vectors(const char* role, std::int64_t found);
  /// Refuses values of which a sum of `terms` could overflow.
  void require_summable(std::int64_t terms) const;

  /// Returns the end of a case's label.
  std::string label_end() const;
  Generator generator(assay::Seeds seeds, const Extents& grid) const;
  /// With a points file and no strengths file, the strengths are ones.
  void fill_strengths(const Generator& generator, const assay_buffer& buffer) const;

  std::int32_t type = ASSAY_F32;
  int dims;
  std::int64_t count = 0;
  int vectors = 1;
  double period = two_pi;
  Distribution distribution = Distribution::uniform;
  Values values = Values::unit;

  std::optional<UserPoints> points;
  std::optional<UserStrengths> strengths;

 private:
  void read_points(const assay::Problem& given);

  std::string distribution_name_ = "uniform";
  std::string values_name_ = "unit";
};

}  // namespace spread_reference
