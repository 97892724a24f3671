// Gives each block a tile of a square's lower triangle, and with it the mirrored tile.
#pragma once

#include <assay/portable.hpp>

namespace transpose {

/// Tiles are scheduled in square groups of this side, so that neighbours share the sectors that
/// they split.
inline constexpr int square_group_side = 8;

struct TilePair {
  unsigned row;
  unsigned column;
};

class TilePairs {
 public:
  TilePairs(std::int64_t n, int tile_side)
      : groups_(static_cast<unsigned>(
            assay::ceil_div<std::int64_t>(n, tile_side * square_group_side))) {}

  std::int64_t blocks() const {
    return std::int64_t{groups_ + 1} / 2 * (groups_ + 1) * square_group_side * square_group_side;
  }

  /// Folds the lower triangle of groups into a rectangle: row g is followed by row groups - 1 - g.
  /// A pair whose column exceeds its row is skipped.
  __device__ TilePair at(unsigned block) const {
    constexpr unsigned side = square_group_side;
    unsigned row = block / (side * side) / (groups_ + 1);
    unsigned column = block / (side * side) % (groups_ + 1);
    if (column > row) {
      if (2 * row + 1 == groups_) return {0, 1};  // The middle row is its own partner.
      column -= row + 1;
      row = groups_ - 1 - row;
    }
    return {row * side + block / side % side, column * side + block % side};
  }

 private:
  unsigned groups_;
};

}  // namespace transpose
