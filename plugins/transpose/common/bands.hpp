// The plan of the band transpose, which moves a rectangle about one and a half times.
//
// A wide m x n matrix is cut into Q x P blocks of h x w, each in a slot where it lies. Column J of
// the blocks becomes band J of the output, which is contiguous and covers slots JQ to JQ + Q - 1.
// The last band is first stashed in the workspace, where its slots stay. Then, for J = P - 1 to 0,
// step J transposes column J from wherever its blocks are into band J, which is free, and evicts
// what else band J - 1 holds into the slots that it has just emptied. Half the blocks are never
// evicted. A tall matrix is transposed by undoing all of that.
//
// The n - Pw columns left over are the first ones, and the m - Qh rows the last. That keeps every
// band of the output at or above the slots that it replaces. Both are stashed too.
#pragma once

#include <assay/portable.hpp>

#include <algorithm>
#include <array>
#include <numeric>

namespace transpose {

/// One row's share of a step. A place counts elements from the matrix's start; from `stash_begin`
/// on, it is in the stash.
struct RowMove {
  static constexpr std::int64_t nowhere = -1;
  std::int64_t source;
  std::int64_t evicted;  ///< What then takes the source's place.
};

class Bands {
 public:
  /// The step of the columns left over.
  static constexpr int left_over = -1;

  /// For 2 <= m <= n: the fewest bands whose stash fits, or else those with the least stash.
  Bands(std::int64_t rows, std::int64_t cols, std::int64_t most_stash) : m(rows), n(cols) {
    int best = 1;
    std::int64_t least = m * n;
    for (int count = 2; least > most_stash && count <= std::min<std::int64_t>(n, most_bands);
         ++count) {
      if (m < count && m * count > most_listed) break;
      cut(count);
      if (stash_size() < least) {
        least = stash_size();
        best = count;
      }
    }
    cut(best);
    if (row_bands != count_) list_moves();
  }

  ASSAY_HOST_DEVICE int count() const { return count_; }

  /// The matrix from `stash_begin` on, and then the columns left over in the rows before that.
  ASSAY_HOST_DEVICE std::int64_t tail_size() const { return m * n - stash_begin; }
  ASSAY_HOST_DEVICE std::int64_t stash_size() const {
    return tail_size() + (stash_begin / n + 1) * left_columns;
  }
  /// Where element i of the stash comes from.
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

  /// Whether these rows may read what the step just before wrote. With Q = P, one band does.
  ASSAY_HOST_DEVICE bool read_last_step(bool wide, int step, std::int64_t first_row,
                                        int rows) const {
    if (row_bands != count_ || step == 1) return true;
    const std::int64_t begin = std::int64_t{wide ? step : step - 2} * h;
    return first_row < begin + h && first_row + rows > begin;
  }

  ASSAY_HOST_DEVICE RowMove move(int step, std::uint32_t row) const {
    if (step == left_over) {
      return {row * n > stash_begin ? row * n : m * n + row * left_columns, RowMove::nowhere};
    }
    const auto band = static_cast<int>(row / h);
    if (band >= row_bands) return {row * n + first_column(step), RowMove::nowhere};
    const SlotMove slots = row_bands == count_ ? square_move(step, band) : listed(step, band);
    const std::int64_t within = row % h * n;
    return {place(slots.source) + within,
            slots.evicted < 0 ? RowMove::nowhere : place(slots.evicted) + within};
  }

  std::int64_t m;  ///< Under 2^32, being the shorter side.
  std::int64_t n;
  int row_bands = 0;  ///< Q: as many as there are bands, or else m.
  std::uint32_t h = 0;
  std::int64_t w = 0;
  std::int64_t left_columns = 0;
  std::int64_t stash_begin = 0;

 private:
  static constexpr int most_bands = 180;
  static constexpr int most_listed = 512;  // The plan must fit in a kernel's parameters.

  struct SlotMove {
    std::int16_t source;
    std::int16_t evicted;  ///< Or -1.
  };
  static_assert(most_bands * most_bands < 1 << 15);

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

  /// With fewer rows than bands there is no such formula, so the steps are played through.
  void list_moves() {
    const int slots = row_bands * count_;
    std::array<int, most_listed> slot_of{};  // Blocks are numbered as their first slots are.
    std::iota(slot_of.begin(), slot_of.end(), 0);
    std::array<int, most_listed> block_in = slot_of;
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
        // The highest slot in which it can stay until it is needed; failing that, the highest.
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
  SlotMove moves_[most_listed] = {};
};

}  // namespace transpose
