// How the tensor sweep divides the grid, and the order in which it takes the points.
//
// A block's sums are a window: a footprint across x and y, and a ring of planes along the last
// axis. The window takes the points whose whole stencil lies inside it. Windows with one footprint
// make a column. A 2D grid has no y here, and a 1D grid has no planes either.
#pragma once

#include "../common/stencil.hpp"

#include <algorithm>

namespace spread::tensor {

/// The cells along each side of one matrix product.
inline constexpr int tile_side = 8;

/// The choices that tune a window.
struct Tuning {
  int tiles;      ///< The number of tiles along x.
  int warp_rows;  ///< The rows along y in one warp's registers.
  int warps;      ///< The number of warps that share the window.
  /// The rows per band. Warps take bands round-robin, and skip or compute each whole.
  int band_rows;
  int sm_warps;  ///< The target number of warps per multiprocessor, which caps the registers.
};

template <class T, int D, int W, Tuning Tuned>
struct Shape {
  using Real = T;
  static constexpr int dims = D;
  static constexpr int width = W;
  static constexpr int tiles = Tuned.tiles;
  static constexpr int warp_rows = Tuned.warp_rows;
  static constexpr int warps = Tuned.warps;
  static constexpr int band_rows = Tuned.band_rows;
  static constexpr int sm_blocks = Tuned.sm_warps / warps;
  static constexpr int layers = D > 1 && W > tile_side ? 2 : 1;  ///< Tiles along the ring.

  static constexpr int wide = tiles * tile_side;
  static constexpr int high = warp_rows * warps;
  static constexpr int deep = D > 1 ? layers* tile_side : 1;
  /// The distance between windows along each axis, in cells.
  static constexpr int step_x = wide - W + 1;
  static constexpr int step_y = D == 3 ? high - W + 1 : 1;
  static constexpr int step_z = D > 1 ? deep - W + 1 : 1;

  /// Returns whether every stencil reaches this band of every warp.
  ASSAY_HOST_DEVICE static constexpr bool always_reaches(int band) {
    return (band * warps + 1) * band_rows >= step_y && ((band + 1) * warps - 1) * band_rows < W;
  }

  static_assert(step_x > 0 && step_y > 0 && step_z > 0 && high <= 32 * band_rows);
  static_assert(warp_rows % band_rows == 0 && (D == 3 || high == 1));
};

/// In 2D, a spread of up to this width adds 32 points directly if they would move the window so
/// often.
inline constexpr int max_scattered_width = 4;
ASSAY_HOST_DEVICE constexpr int scattered_moves_in_2d(int width) {
  return width > 2 ? width * width : 5;
}

/// Divides a number below 2^31, using a multiplication.
class Divisor {
 public:
  Divisor() = default;
  explicit Divisor(int divisor) : divisor_(divisor) {
    while (std::int64_t{1} << (shift_ - 31) < divisor) ++shift_;
    factor_ = static_cast<Index>(ceil_div<std::int64_t>(std::int64_t{1} << shift_, divisor));
  }

  ASSAY_HOST_DEVICE int value() const { return divisor_; }
  ASSAY_HOST_DEVICE Index into(Index number) const {
    return static_cast<Index>(std::uint64_t{number} * factor_ >> shift_);
  }
  ASSAY_HOST_DEVICE Index rest_of(Index number) const { return number - into(number) * divisor_; }

 private:
  int divisor_ = 1;
  int shift_ = 31;
  Index factor_ = Index{1} << 31;
};

/// The cell counts along x, y and the swept axis. The count is 1 for an axis that the grid lacks.
struct Extent {
  ASSAY_HOST_DEVICE std::int64_t volume() const { return std::int64_t{x} * y * z; }
  int x, y, z;
};

template <class T>
Extent extent_of(const Args<T>& args) {
  return {args.cells[0], args.dims == 3 ? args.cells[1] : 1,
          args.dims == 1 ? 1 : args.cells[args.dims - 1]};
}

/// A Shape, for host code.
struct Windows {
  template <class S>
  static Windows of() {
    return {{S::wide, S::high, S::deep}, {S::step_x, S::step_y, S::step_z}, S::band_rows};
  }

  Extent size;
  Extent step;
  int band_rows;
};

/// Orders points by colour, segment of the swept axis, column, window and band. Segments keep the
/// part of the grid that the running blocks share within the cache. Columns of one colour do not
/// overlap.
class SweepKeys {
 public:
  /// If `coloured` is false there is one colour. If it is true there is one segment.
  SweepKeys(const Windows& windows, Extent cells, int segment_windows, bool coloured)
      : step_x_(windows.step.x),
        step_y_(windows.step.y),
        step_z_(windows.step.z),
        band_(windows.band_rows),
        colours_x_(coloured ? ceil_div(windows.size.x, windows.step.x) : 1),
        colours_y_(coloured ? ceil_div(windows.size.y, windows.step.y) : 1),
        columns_x_(ceil_div(ceil_div(cells.x, windows.step.x), colours_x_.value())),
        columns_y_(ceil_div(ceil_div(cells.y, windows.step.y), colours_y_.value())),
        bands_(ceil_div(windows.step.y, windows.band_rows)) {
    const int column_windows = ceil_div(cells.z, windows.step.z);
    segments_ = coloured ? 1 : ceil_div(column_windows, std::max(segment_windows, 1));
    segment_ = Divisor(ceil_div(column_windows, segments_));
    // Sorting by band is only an optimisation, and saves less than a fourth radix pass would cost.
    const std::int64_t affordable = (std::int64_t{1} << 24) / (count() / bands_);
    bands_ = static_cast<int>(std::clamp<std::int64_t>(affordable, 1, bands_));
  }

  int colours() const { return colours_x_.value() * colours_y_.value(); }
  std::int64_t count() const { return keys_of_colour() * colours(); }
  std::int64_t keys_of_colour() const {
    return std::int64_t{segments_} * columns_y_ * columns_x_ * segment_.value() * bands_;
  }

  /// Returns the key of a stencil with this first cell.
  ASSAY_HOST_DEVICE Index key(Index x, Index y, Index z) const {
    const Index column_x = step_x_.into(x);
    const Index column_y = step_y_.into(y);
    const Index window = step_z_.into(z);
    const Index band = band_.into(step_y_.rest_of(y));
    Index key = colours_y_.rest_of(column_y) * colours_x_.value() + colours_x_.rest_of(column_x);
    key = key * segments_ + segment_.into(window);
    key = key * columns_y_ + colours_y_.into(column_y);
    key = key * columns_x_ + colours_x_.into(column_x);
    key = key * segment_.value() + segment_.rest_of(window);
    return key * bands_ + (band < static_cast<Index>(bands_) ? band : bands_ - 1);
  }

 private:
  Divisor step_x_, step_y_, step_z_, band_;
  Divisor colours_x_, colours_y_;
  int columns_x_, columns_y_;  ///< These count the columns of one colour.
  int bands_;
  int segments_ = 1;
  Divisor segment_;  ///< The number of windows per segment.
};

}  // namespace spread::tensor
