// Divides the steps of the band transpose into tiles, numbered in the order in which they must
// start.
#pragma once

#include "bands.hpp"

namespace transpose {

/// Elements of under four bytes go to and from a band in words of four.
ASSAY_HOST_DEVICE constexpr int per_word(std::int64_t element_bytes) {
  return element_bytes < 4 ? 4 / static_cast<int>(element_bytes) : 1;
}

struct Tile {
  int step;
  std::uint32_t tiles_before;  ///< The number of tiles in all earlier steps.
  std::uint32_t top;           ///< The number within its step of the top tile with these columns.
  std::uint32_t first_row;
  std::int64_t first_column;  ///< This is relative to the step's first column.
  int rows;
  int columns;  ///< Both are 0 where a strip overhangs its blocks.
};

class BandTiles {
 public:
  /// Tiles are as equal in size as possible. Wherever its rows start, a tile lies in at most
  /// `sectors` aligned sectors of 32 bytes. A strip is up to `max_abreast` tiles wide, so that a
  /// tile's neighbours on both sides start soon after it, and share its cache lines.
  BandTiles(const Bands& bands, int element_bytes, int max_rows, int sectors, int threads,
            int max_abreast)
      : rows(bands.is_listed() ? static_cast<int>(bands.m) : even_part(bands.m, max_rows)),
        pitch(pitch_for(bands.m, rows, per_word(element_bytes))),
        pass_columns(threads / pitch * per_word(element_bytes)),
        columns(even_part(bands.w, (sectors / rows - 1) * (32 / element_bytes) + 1)),
        row_packs(2 + 2 * assay::ceil_div(columns - 1, 32 / element_bytes)),
        abreast_(bands.m > rows ? even_part(tiles_along(bands.w, columns), max_abreast) : 1),
        strip_tiles_(tiles_along(bands.m, rows) * abreast_),
        step_tiles_(tiles_along(bands.w, columns * abreast_) * strip_tiles_),
        left_over_tiles_(tiles_along(bands.left_columns, columns * abreast_) * strip_tiles_),
        steps_(bands.count()) {}

  std::int64_t count() const { return std::int64_t{steps_} * step_tiles_ + left_over_tiles_; }

  /// Steps run in descending order for a wide matrix, and in ascending order for a tall one.
  ASSAY_HOST_DEVICE Tile at(const Bands& bands, bool wide, std::uint32_t index) const {
    const std::uint32_t first = wide ? 0 : left_over_tiles_;
    Tile tile{};
    if (index - first >= steps_ * step_tiles_) {
      tile.step = Bands::left_over;
      tile.tiles_before = wide ? steps_ * step_tiles_ : 0;
    } else {
      const std::uint32_t done = (index - first) / step_tiles_;
      tile.step = static_cast<int>(wide ? steps_ - 1 - done : done);
      tile.tiles_before = first + done * step_tiles_;
    }
    const std::uint32_t strip = (index - tile.tiles_before) / strip_tiles_;
    const std::uint32_t within = (index - tile.tiles_before) % strip_tiles_;
    tile.top = strip * strip_tiles_ + within % abreast_;
    tile.first_row = within / abreast_ * rows;
    tile.first_column = (std::int64_t{strip} * abreast_ + within % abreast_) * columns;
    tile.columns = up_to(columns, bands.columns(tile.step) - tile.first_column);
    tile.rows = tile.columns > 0 ? up_to(rows, bands.m - tile.first_row) : 0;
    return tile;
  }

  /// Returns the number of the tile that makes a move in the same columns as `tile`.
  ASSAY_HOST_DEVICE std::uint32_t index_of(bool wide, RowStep move, const Tile& tile) const {
    const std::uint32_t before =
        wide ? (steps_ - 1 - move.step) * step_tiles_ : left_over_tiles_ + move.step * step_tiles_;
    return before + tile.top + move.row / rows * abreast_;
  }

  int rows;
  /// Columns this far apart are aligned as in the band, and share a word only if they do there.
  int pitch;
  int pass_columns;  ///< The columns that the threads take at a time, a word each.
  int columns;
  int row_packs;  ///< The packs of 16 bytes in the sectors of one row.

 private:
  static int pitch_for(std::int64_t height, int rows, int word) {
    return rows == height ? rows : rows + word - 1 + static_cast<int>((height - rows + 1) % word);
  }
  static std::uint32_t tiles_along(std::int64_t length, int part) {
    return static_cast<std::uint32_t>(assay::ceil_div<std::int64_t>(length, part));
  }
  static int even_part(std::int64_t length, int most) {
    return static_cast<int>(assay::ceil_div<std::int64_t>(length, tiles_along(length, most)));
  }
  ASSAY_HOST_DEVICE static int up_to(int most, std::int64_t left) {
    return left < 0 ? 0 : left < most ? static_cast<int>(left) : most;
  }

  int abreast_;
  std::uint32_t strip_tiles_;
  std::uint32_t step_tiles_;
  std::uint32_t left_over_tiles_;
  std::uint32_t steps_;
};

}  // namespace transpose
