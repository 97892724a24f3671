// How register_sweep divides the grid, and the order in which it takes the points.
//
// The last axis is swept. Across the others, a column has a fixed footprint of lines, and takes the
// points whose whole stencil lies inside it. In 1D nothing is swept, and a column is one cell deep.
#pragma once

#include "stencil.hpp"

namespace spread {

template <class T, int D, int W>
struct Footprint {
  static constexpr int depth = D == 1 ? 1 : W;  ///< The cells per line that a lane holds.
  static constexpr int wide = D == 3 ? 16 : 32;
  static constexpr int high = D < 3 ? 1 : W <= 7 ? 8 : W <= 12 ? 16 : 24;
  /// A lane holds as many lines as keep its sums within 128 registers.
  static constexpr int lane_lines = D < 3 ? 1 : sizeof(T) == 8 && W > 7 ? 2 : 4;
  static constexpr int warp_rows = 32 / wide * lane_lines;
  /// This many warps share a column, and each holds one slab of rows.
  static constexpr int slabs = high / warp_rows;
  /// The distance between columns along x and y, in cells.
  static constexpr int step_x = wide - W + 1;
  static constexpr int step_y = D < 3 ? 1 : high - W + 1;
};

/// A sorted point: u - w/2 along each axis, and its index in the caller's order.
template <class T, int D>
struct alignas((D + 1) * sizeof(T) % 16 == 0  ? 16
               : (D + 1) * sizeof(T) % 8 == 0 ? 8
                                              : 4) Record {
  T edge[D];
  Index point;
};

/// Orders points by segment of the swept axis, then column, then first cell. Segments keep the part
/// of the grid that the running warps share within the cache.
struct SweepOrder {
  std::int64_t key_count() const {
    return std::int64_t{columns_x} * columns_y * ceil_div(planes, 1 << segment_bits)
           << segment_bits;
  }

  ASSAY_HOST_DEVICE Index key(int x, int y, int plane) const {
    const Index column =
        (static_cast<Index>(plane >> segment_bits) * static_cast<Index>(columns_y) +
         static_cast<Index>(y / step_y)) *
            static_cast<Index>(columns_x) +
        static_cast<Index>(x / step_x);
    return column << segment_bits | static_cast<Index>(plane & ((1 << segment_bits) - 1));
  }

  int step_x, step_y;
  int columns_x, columns_y;
  int planes;
  int segment_bits;
};

template <class T>
SweepOrder sweep_order(const Args<T>& args, int max_segment_bits) {
  SweepOrder order{};
  with_dims_and_width(args, [&](auto dims, auto width) {
    order.step_x = Footprint<T, dims(), width()>::step_x;
    order.step_y = Footprint<T, dims(), width()>::step_y;
  });
  order.columns_x = ceil_div(args.cells[0], order.step_x);
  order.columns_y = args.dims == 3 ? ceil_div(args.cells[1], order.step_y) : 1;
  order.planes = args.dims == 1 ? 1 : args.cells[args.dims - 1];
  while (order.segment_bits < max_segment_bits && 1 << order.segment_bits < order.planes) {
    ++order.segment_bits;
  }
  return order;
}

}  // namespace spread
