// A nufft case's parameters and files, validated, with the defaults filled in.
#pragma once

#include "samples.hpp"
#include "size_limits.hpp"
#include "user_grid.hpp"

namespace nufft_reference {

using Sizes = assay::Nufft::Sizes;
using Box = assay::Nufft::Box;

struct Settings {
  /// Calls assay::invalid if a parameter or file is invalid.
  explicit Settings(const assay::Problem& given);

  bool generates_input() const {
    return sizes.kind == 2 ? !coefficients : !samples.points && !samples.strengths;
  }
  std::string label() const;

  Sizes sizes;
  std::optional<interp_reference::UserGrid> coefficients;
  /// The parameter `modes`. For kind 3 it is the width of the generated frequencies' box.
  spread_reference::Extents band;
  spread_reference::Samples samples;
  std::optional<spread_reference::UserPoints> frequencies;

  double shift = 0;
  /// For kind 3, generated data fills these, and the boxes of `sizes` also cover its rounding. The
  /// other kinds only move their points to the centre.
  Box point_box;
  Box frequency_box;
  double largest_given = 1;   ///< The largest magnitude of an input that is not generated.
  double farthest_turns = 0;  ///< The largest magnitude of an unshifted point, in periods.

 private:
  void read_frequencies(const assay::Problem& given);
  void read_boxes(const assay::Problem& given);

  bool has_bounds_ = false;
};

}  // namespace nufft_reference
