// Divides the steps of the band transpose into tiles, numbered in the order in which they must
// start.
#pragma once

#include "bands.hpp"

namespace transpose {

struct Tile {
  int step;
  std::uint32_t strip;         ///< Tiles of one strip have the same columns within their blocks.
  std::uint32_t tiles_before;  ///< The number of tiles in all earlier steps.
  std::uint32_t strip_tiles_before;
  std::uint32_t first_row;
  std::int64_t first_column;  ///< This is relative to the step's first column.
  int rows;
  int columns;  ///< At most 0 where a strip overhangs its blocks.
};

class BandTiles {
 public:
  /// Tiles are as equal in size as possible, with up to `capacity` elements, and `padded_capacity`
  /// when their rows are rounded up to an odd number. A strip is up to `max_abreast` tiles wide, so
  /// that a tile's neighbours on both sides start soon after it, and share its cache lines.
  BandTiles(const Bands& bands, int max_rows, int capacity, int padded_capacity, int max_abreast)
      : rows(even_part(bands.m, max_rows)),
        columns(even_part(bands.w, std::min(capacity / rows, padded_capacity / (rows | 1)))),
        abreast(bands.m > rows ? even_part(tiles_along(bands.w, columns), max_abreast) : 1),
        strips(tiles_along(bands.w, columns * abreast)),
        strip_tiles(tiles_along(bands.m, rows) * abreast),
        left_over_tiles_(tiles_along(bands.left_columns, columns * abreast) * strip_tiles),
        steps_(bands.count()) {}

  std::int64_t count() const {
    return std::int64_t{steps_} * strips * strip_tiles + left_over_tiles_;
  }

  /// Steps run in descending order for a wide matrix, and in ascending order for a tall one.
  ASSAY_HOST_DEVICE Tile at(const Bands& bands, bool wide, std::uint32_t index) const {
    const std::uint32_t step_tiles = strips * strip_tiles;
    const std::uint32_t first = wide ? 0 : left_over_tiles_;
    Tile tile{};
    if (index - first >= steps_ * step_tiles) {
      tile.step = Bands::left_over;
      tile.tiles_before = wide ? steps_ * step_tiles : 0;
    } else {
      const std::uint32_t done = (index - first) / step_tiles;
      tile.step = static_cast<int>(wide ? steps_ - 1 - done : done);
      tile.tiles_before = first + done * step_tiles;
      tile.strip_tiles_before = done * strip_tiles;
    }
    tile.strip = (index - tile.tiles_before) / strip_tiles;
    const std::uint32_t within = (index - tile.tiles_before) % strip_tiles;
    tile.first_row = within / abreast * rows;
    tile.first_column = (std::int64_t{tile.strip} * abreast + within % abreast) * columns;
    tile.rows = up_to(rows, bands.m - tile.first_row);
    tile.columns = up_to(columns, bands.columns(tile.step) - tile.first_column);
    return tile;
  }

  /// Returns how many tiles of its strip must have finished before this one may read its slots.
  ASSAY_HOST_DEVICE std::uint32_t needed_in_strip(const Bands& bands, bool wide,
                                                  const Tile& tile) const {
    const bool all = tile.strip_tiles_before == 0 ||
                     bands.read_last_step(wide, tile.step, tile.first_row, tile.rows);
    return tile.strip_tiles_before - (all ? 0 : strip_tiles);
  }

  int rows;
  int columns;
  int abreast;
  std::uint32_t strips;
  std::uint32_t strip_tiles;

 private:
  static std::uint32_t tiles_along(std::int64_t length, int part) {
    return static_cast<std::uint32_t>(assay::ceil_div<std::int64_t>(length, part));
  }
  static int even_part(std::int64_t length, int most) {
    return static_cast<int>(assay::ceil_div<std::int64_t>(length, tiles_along(length, most)));
  }
  ASSAY_HOST_DEVICE static int up_to(int most, std::int64_t left) {
    return left < most ? static_cast<int>(left) : most;
  }

  std::uint32_t left_over_tiles_;
  std::uint32_t steps_;
};

}  // namespace transpose
