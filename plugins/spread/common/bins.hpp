// Divides the grid into bins. A point belongs to the bin that holds its stencil's first cell, so a
// bin's points reach width - 1 cells past its upper faces and none past its lower ones.
#pragma once

#include "stencil.hpp"

#include <array>

namespace spread {

using Extents = std::array<int, 3>;

struct Bins {
  /// A bin is never larger than the grid; the last along an axis may be truncated.
  template <class T>
  Bins(const Args<T>& args, Extents wanted) {
    for (int axis = 0; axis < 3; ++axis) {
      size[axis] = std::min(wanted[static_cast<std::size_t>(axis)], args.cells[axis]);
      along[axis] = ceil_div(args.cells[axis], size[axis]);
    }
  }

  std::int64_t count() const { return std::int64_t{along[0]} * along[1] * along[2]; }

  ASSAY_HOST_DEVICE Index at(int x, int y, int z) const {
    return (static_cast<Index>(z) * static_cast<Index>(along[1]) + static_cast<Index>(y)) *
               static_cast<Index>(along[0]) +
           static_cast<Index>(x);
  }

  template <class T>
  ASSAY_HOST_DEVICE Index of(const Points<T>& points, std::int64_t point) const {
    int bin[3] = {0, 0, 0};
    SPREAD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (axis < points.dims) bin[axis] = points.origin(axis, point).cell / size[axis];
    }
    return at(bin[0], bin[1], bin[2]);
  }

  ASSAY_HOST_DEVICE void first_cell(Index bin, int (&cell)[3]) const {
    SPREAD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      cell[axis] = static_cast<int>(bin % static_cast<Index>(along[axis])) * size[axis];
      bin /= static_cast<Index>(along[axis]);
    }
  }

  int size[3];
  int along[3];
};

inline void require_countable(std::int64_t bins) {
  if (bins >= std::numeric_limits<int>::max()) {
    assay::unsupported("the grid makes ", bins, " bins, needs fewer than 2^31");
  }
}

/// Selects the extents for a grid of `dims` dimensions.
inline Extents for_dims(int dims, Extents line, Extents plane, Extents volume) {
  return dims == 1 ? line : dims == 2 ? plane : volume;
}

/// Returns the offset of a row of the grid.
ASSAY_HOST_DEVICE inline std::int64_t row_offset(const int (&cells)[3], int y, int z) {
  return (std::int64_t{z} * cells[1] + y) * cells[0];
}

}  // namespace spread
