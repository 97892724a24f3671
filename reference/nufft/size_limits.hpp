// The transforms that the operation and the C library take.
#pragma once

#include <assay/nufft/contract.hpp>

namespace nufft_reference {

/// Calls assay::invalid, with the cause, unless the sizes are within the limits.
void require_within_limits(const assay::Nufft::Sizes& sizes);

/// Sets one axis of a box to hold an interval.
void set_interval(assay::Nufft::Box& box, int axis, double least, double most);

/// Returns the modes along an axis. For kind 3, they are those that would resolve its boxes.
inline double equivalent_modes(const assay::Nufft::Sizes& s, int axis) {
  if (s.kind != 3) return s.modes[axis];
  return 1 + 4 * (s.point_box.radius[axis] / s.period) * s.frequency_box.radius[axis];
}

}  // namespace nufft_reference
