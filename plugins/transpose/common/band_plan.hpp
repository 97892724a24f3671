// The band transpose of one shape: its bands, its tiles and the layout of its workspace.
#pragma once

#include "band_tiles.hpp"

namespace transpose {

// These were tuned on an H100 over 256 to 1,024 threads, tiles of 8 to 32 KB, 16 to 128 rows, and 1
// to 16 tiles per strip width.
inline constexpr int band_threads = 512;
inline constexpr int band_tile_rows = 32;
inline constexpr int band_tiles_abreast = 8;

ASSAY_HOST_DEVICE constexpr int band_tile_capacity(std::int64_t element_bytes) {
  return band_threads * (element_bytes <= 4 ? 8 : element_bytes == 8 ? 5 : 2);
}
ASSAY_HOST_DEVICE constexpr int padded_band_tile_capacity(std::int64_t element_bytes) {
  return band_tile_capacity(element_bytes) / 8 * 9;
}

/// The workspace holds the counters and then the stash.
struct BandPlan {
  /// The counter of all finished tiles has its own cache line. One counter per strip follows.
  static constexpr int first_strip_counter = 32;

  /// The matrix must be row-major, with both sides greater than 1.
  BandPlan(std::int64_t height, std::int64_t width, std::int64_t element_size)
      : wide(height <= width),
        element_bytes(element_size),
        bands(std::min(height, width), std::max(height, width),
              budget_bytes(height * width * element_bytes) / 100 * 99 / element_bytes),
        tiles(bands, band_tile_rows, band_tile_capacity(element_bytes),
              padded_band_tile_capacity(element_bytes), band_tiles_abreast) {}

  /// The stash may have 99% of this, which leaves room for the counters and for alignment.
  static std::int64_t budget_bytes(std::int64_t matrix_bytes) {
    return std::max<std::int64_t>(matrix_bytes / 20, 1 << 20);
  }

  std::int64_t counter_count() const { return first_strip_counter + std::int64_t{tiles.strips}; }
  std::int64_t stash_offset_bytes() const {
    return assay::ceil_div<std::int64_t>(counter_count() * 4, 256) * 256;
  }
  std::int64_t workspace_bytes() const {
    return stash_offset_bytes() + bands.stash_size() * element_bytes;
  }

  bool wide;
  std::int64_t element_bytes;
  Bands bands;
  BandTiles tiles;
};

}  // namespace transpose
