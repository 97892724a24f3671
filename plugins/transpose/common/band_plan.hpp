// The band transpose of one shape: its bands, its tiles and the layout of its workspace.
#pragma once

#include "band_tiles.hpp"

namespace transpose {

// These were tuned on Hopper cards over 128 to 512 threads, tiles of 12 to 48 KB, columns of 8 to
// 128 words, and 2 to 8 tiles per strip width.
inline constexpr int band_threads = 512;
inline constexpr int band_tile_packs = 6 * band_threads;  ///< Half as many on a smaller GPU.
inline constexpr int max_column_words = 64;

/// A column's words must also hold the gap that follows it.
ASSAY_HOST_DEVICE constexpr int band_tile_rows(std::int64_t element_bytes) {
  const int words =
      element_bytes == 1 || element_bytes == 16 ? max_column_words / 2 : max_column_words;
  return (words - 2) * per_word(element_bytes) + 2;
}

/// The workspace holds the counters and then the stash.
struct BandPlan {
  /// The count of tiles that have loaded has its own cache line. A flag for each tile follows.
  static constexpr int first_flag = 32;

  /// The matrix must be row-major, with both sides greater than 1.
  BandPlan(std::int64_t height, std::int64_t width, std::int64_t element_size,
           int tile_packs = band_tile_packs)
      : wide(height <= width),
        element_bytes(element_size),
        bands(std::min(height, width), std::max(height, width),
              budget_bytes(height * width * element_bytes) / 100 * 99 / element_bytes),
        tiles(tiles_of(tile_packs)) {}

  /// Narrow strips suit a wide matrix. But blocks of bytes are often three tiles wide, and two
  /// strips would then have an empty tile for every three.
  BandTiles tiles_of(int packs) const {
    return {
        bands,        static_cast<int>(element_bytes),  band_tile_rows(element_bytes), packs / 2,
        band_threads, wide && element_bytes > 1 ? 2 : 8};
  }

  /// The stash may have 99% of this, which leaves room for the counters and for alignment.
  static std::int64_t budget_bytes(std::int64_t matrix_bytes) {
    return std::max<std::int64_t>(matrix_bytes / 20, 1 << 20);
  }

  std::int64_t counter_count() const { return first_flag + tiles.count(); }
  /// There is room for the flags of either size of tile, so the workspace is the same on any GPU.
  std::int64_t stash_offset_bytes() const {
    const std::int64_t flags =
        std::max(tiles_of(band_tile_packs).count(), tiles_of(band_tile_packs / 2).count());
    return assay::ceil_div<std::int64_t>((first_flag + flags) * 4, 256) * 256;
  }
  std::int64_t workspace_bytes() const {
    return stash_offset_bytes() +
           assay::ceil_div<std::int64_t>(bands.stash_size() * element_bytes, 32) * 32;
  }

  bool wide;
  std::int64_t element_bytes;
  Bands bands;
  BandTiles tiles;
};

}  // namespace transpose
