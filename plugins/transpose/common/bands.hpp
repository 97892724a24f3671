// The plan of the band transpose, which moves a rectangle about one and a half times.
//
// A wide m x n matrix is divided into Q x P blocks of h x w. A slot is the original location of a
// block. Block column J becomes band J of the output, which is contiguous and covers slots JQ to JQ
// + Q - 1. The last band's slots are first copied to the stash, a part of the workspace, and stay
// there. Then, for J = P - 1 down to 0, step J transposes column J from wherever its blocks are
// into band J, which is free. It also evicts the other blocks in band J - 1 into the slots that it
// has just emptied. Half the blocks are never evicted. A tall matrix is transposed by running all
// of this in reverse.
//
// The n - Pw columns left over are the first ones, and the m - Qh rows the last. That keeps every
// band of the output at or above the slots that it replaces. Both are stashed too.
#pragma once

#include <assay/portable.hpp>

#include <algorithm>
#include <array>
#include <numeric>

namespace transpose {

/// One row's part of a step. A place is an element offset from the start of the matrix. Places from
/// `stash_begin` on are in the stash.
struct RowMove {
  static constexpr std::int64_t nowhere = -1;
  std::int64_t source;
  std::int64_t evicted;  ///< The place of the data that then moves into `source`.
};

/// One row in one step.
struct RowStep {
  int step;  ///< This is negative if there is none.
  std::uint32_t row;
};

class Bands {
 public:
  /// The step that moves the leftover columns.
  static constexpr int left_over = -1;

  /// Needs 2 <= m <= n. Chooses the fewest bands whose stash fits, or else the count with the
  /// smallest stash.
  Bands(std::int64_t rows, std::int64_t cols, std::int64_t max_stash) : m(rows), n(cols) {
    int best = 1;
    std::int64_t least = m * n;
    for (int count = 2; least > max_stash && count <= std::min<std::int64_t>(n, max_bands);
         ++count) {
      if (m < count && m * count > max_listed) break;
      cut(count);
      if (stash_size() < least) {
        least = stash_size();
        best = count;
      }
    }
    cut(best);
    if (is_listed()) list_moves();
  }

  ASSAY_HOST_DEVICE int count() const { return count_; }

  /// The stash holds the tail (the matrix from `stash_begin` on), and then the leftover columns of
  /// the rows before it.
  ASSAY_HOST_DEVICE std::int64_t tail_size() const { return m * n - stash_begin; }
  ASSAY_HOST_DEVICE std::int64_t stash_size() const {
    return tail_size() + (stash_begin / n + 1) * left_columns;
  }
  /// Returns the place that element i of the stash comes from.
  ASSAY_HOST_DEVICE std::int64_t stashed(std::int64_t i) const {
    if (i < tail_size()) return stash_begin + i;
    return (i - tail_size()) / left_columns * n + (i - tail_size()) % left_columns;
  }

  ASSAY_HOST_DEVICE std::int64_t first_column(int step) const {
    return step == left_over ? 0 : left_columns + step * w;
  }
  ASSAY_HOST_DEVICE std::int64_t columns(int step) const {
    return step == left_over ? left_columns : w;
  }

  /// Whether the rows must all go in one tile, since any may read what any other wrote.
  ASSAY_HOST_DEVICE bool is_listed() const { return row_bands != count_; }

  /// Returns the move that writes what this one reads from its slots.
  ASSAY_HOST_DEVICE RowStep writer(bool wide, int step, std::uint32_t row) const {
    const auto band = static_cast<int>(row / h);
    if (step == left_over || band >= row_bands) return {-1, 0};
    if (is_listed()) return {wide ? (step + 1 < count_ ? step + 1 : -1) : step - 1, row};
    const int last = count_ - 1;
    const auto in_band_before =
        static_cast<std::uint32_t>(step == 0 ? last : step - 1) * h + row % h;
    if (wide) return {band < step || band == last ? -1 : band + 1, in_band_before};
    return {square_move(step, band).evicted < 0 ? -1 : band == last ? 0 : band + 1, in_band_before};
  }

  ASSAY_HOST_DEVICE RowMove move(int step, std::uint32_t row) const {
    if (step == left_over) {
      return {row * n > stash_begin ? row * n : m * n + row * left_columns, RowMove::nowhere};
    }
    const auto band = static_cast<int>(row / h);
    if (band >= row_bands) return {row * n + first_column(step), RowMove::nowhere};
    const SlotMove slots = is_listed() ? listed(step, band) : square_move(step, band);
    const std::int64_t within = row % h * n;
    return {place(slots.source) + within,
            slots.evicted < 0 ? RowMove::nowhere : place(slots.evicted) + within};
  }

  std::int64_t m;  ///< This is the shorter side, so it is below 2^32.
  std::int64_t n;
  int row_bands = 0;  ///< Q, the smaller of m and the number of bands.
  std::uint32_t h = 0;
  std::int64_t w = 0;
  std::int64_t left_columns = 0;
  std::int64_t stash_begin = 0;

 private:
  static constexpr int max_bands = 180;
  static constexpr int max_listed = 512;  // The plan must fit in a kernel's parameters.

  struct SlotMove {
    std::int16_t source;
    std::int16_t evicted;  ///< This is -1 if nothing is evicted.
  };
  static_assert(max_bands * max_bands < 1 << 15);

  void cut(int count) {
    count_ = count;
    row_bands = static_cast<int>(std::min<std::int64_t>(m, count));
    h = static_cast<std::uint32_t>(m / row_bands);
    w = n / count;
    left_columns = n % count;
    stash_begin = place((count - 1) * row_bands);
  }

  ASSAY_HOST_DEVICE std::int64_t place(int slot) const {
    return slot / count_ * n * h + first_column(slot % count_);
  }

  /// With Q = P, block (I, J) on or below the diagonal is evicted once: to slot (J - 1, I + 1),
  /// where band -1 is the stash.
  ASSAY_HOST_DEVICE SlotMove square_move(int step, int band) const {
    const int last = count_ - 1;
    const int below = (step == 0 ? last : step - 1) * count_;
    const bool in_place = band < step || band == last;
    const int source = in_place ? band * count_ + step : below + band + 1;
    const int evicted = step == 0         ? -1
                        : band == last    ? below
                        : band < step - 1 ? below + band + 1
                                          : -1;
    return {static_cast<std::int16_t>(source), static_cast<std::int16_t>(evicted)};
  }

  ASSAY_HOST_DEVICE SlotMove listed(int step, int band) const {
    return moves_[step * row_bands + band];
  }

  /// With fewer rows than bands there is no such formula, so the steps are simulated.
  void list_moves() {
    const int slots = row_bands * count_;
    std::array<int, max_listed> slot_of{};  // A block is numbered by its original slot.
    std::iota(slot_of.begin(), slot_of.end(), 0);
    std::array<int, max_listed> block_in = slot_of;
    // The stash is never overwritten, as if it lay below band 0.
    const auto band_of = [&](int slot) {
      return slot >= slots - row_bands ? -1 : slot / row_bands;
    };

    for (int step = count_ - 1; step >= 0; --step) {
      SlotMove* moves = &moves_[step * row_bands];
      for (int row = 0; row < row_bands; ++row) {
        moves[row] = {static_cast<std::int16_t>(slot_of[row * count_ + step]), -1};
      }
      for (int slot = (step - 1) * row_bands; step > 0 && slot < step * row_bands; ++slot) {
        const int block = block_in[slot];
        const int needed = block % count_;
        if (needed == step) continue;
        // Prefer the highest slot where the block can stay until it is needed, or else the highest
        // slot.
        const auto merit = [&](const SlotMove& move) {
          const int band = band_of(move.source);
          return move.evicted >= 0 || band == step - 1 ? -2 : band < needed ? slots + band : band;
        };
        SlotMove& chosen = *std::max_element(moves, moves + row_bands,
                                             [&](auto& a, auto& b) { return merit(a) < merit(b); });
        chosen.evicted = static_cast<std::int16_t>(slot);
        slot_of[block] = chosen.source;
        block_in[chosen.source] = block;
      }
    }
  }

  int count_ = 0;
  SlotMove moves_[max_listed] = {};
};

}  // namespace transpose
