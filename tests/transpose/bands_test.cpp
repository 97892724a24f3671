// The band transpose's plan, played through on the host.
#include "transpose/common/band_plan.hpp"

#include <assay/random.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <optional>
#include <vector>

namespace transpose {
namespace {

/// Runs the tiles in turn, and notes any access that the kernel's waits would not have ordered.
class Player {
 public:
  Player(std::int64_t m, std::int64_t n, std::int64_t max_stash)
      : bands_(m, n, max_stash),
        tiles_(bands_, 16, 4, 2 * std::max<int>(4, m < 23 ? static_cast<int>(m) : 0), 256, 2),
        matrix_(m * n),
        stash_(bands_.stash_size()) {
    for (std::int64_t i = 0; i < m * n; ++i) matrix_[i].value = i;
  }

  void play(bool wide) {
    for (Element& element : matrix_) element = {element.value};
    for (std::int64_t i = 0; i < std::ssize(stash_); ++i) {
      stash_[i] = {wide ? matrix_.at(bands_.stashed(i)).value : -1};
    }
    for (std::uint32_t index = 0; index < tiles_.count(); ++index) {
      tile_ = tiles_.at(bands_, wide, index);
      index_ = index;
      for (int r = 0; r < tile_.rows; ++r) {
        const RowStep writer = bands_.writer(wide, tile_.step, tile_.first_row + r);
        awaited_ =
            writer.step < 0 ? std::nullopt : std::optional(tiles_.index_of(wide, writer, tile_));
        if (awaited_ >= tile_.tiles_before) ++races;
        for (int c = 0; c < tile_.columns; ++c)
          move(wide, tile_.first_row + r, tile_.first_column + c);
      }
    }
    for (std::int64_t i = 0; !wide && i < std::ssize(stash_); ++i)
      matrix_.at(bands_.stashed(i)) = stash_[i];
  }

  std::int64_t value(std::int64_t place) const { return matrix_[place].value; }
  int races = 0;

 private:
  struct Element {
    std::int64_t value;
    std::optional<std::uint32_t> writer{};
    std::optional<std::uint32_t> reader{};
  };

  Element& at(std::int64_t place) {
    return place < bands_.stash_begin ? matrix_.at(place) : stash_.at(place - bands_.stash_begin);
  }

  /// Where the moves are listed, a tile has all the rows, so each wait follows from the last.
  std::int64_t read(Element& element) {
    if (element.writer &&
        (bands_.is_listed() ? element.writer > awaited_ : element.writer != awaited_))
      ++races;
    element.reader = index_;
    return element.value;
  }

  /// A write may follow another only by way of a read, in an earlier step or by the same thread.
  void write(Element& element, std::int64_t value, bool just_read = false) {
    if (element.reader ? !just_read && element.reader >= tile_.tiles_before
                       : element.writer.has_value())
      ++races;
    element = {value, index_};
  }

  void move(bool wide, std::uint32_t row, std::int64_t column) {
    const RowMove places = bands_.move(tile_.step, row);
    const bool evicts = places.evicted != RowMove::nowhere;
    Element& band = matrix_.at((bands_.first_column(tile_.step) + column) * bands_.m + row);
    Element& slot = at(places.source + column);
    if (wide) {
      write(band, read(slot));
      if (evicts) write(slot, read(at(places.evicted + column)), true);
    } else {
      if (evicts) write(at(places.evicted + column), read(slot));
      write(slot, read(band), evicts);
    }
  }

  Bands bands_;
  BandTiles tiles_;
  std::vector<Element> matrix_;
  std::vector<Element> stash_;
  Tile tile_{};
  std::uint32_t index_ = 0;
  std::optional<std::uint32_t> awaited_;
};

TEST(Bands, TransposeAndComeBackWithNoRace) {
  for (const std::int64_t m : {2, 3, 5, 8, 13, 20, 21, 24, 37, 45}) {
    for (const std::int64_t n : {45, 48, 61, 130}) {
      for (const int share : {1, 2, 5, 20}) {
        SCOPED_TRACE(testing::Message() << m << " x " << n << " with 1/" << share);
        Player player(m, n, m * n / share);
        player.play(true);
        for (std::int64_t i = 0; i < m * n; ++i) ASSERT_EQ(player.value(i), i % m * n + i / m);
        player.play(false);
        for (std::int64_t i = 0; i < m * n; ++i) ASSERT_EQ(player.value(i), i);
        EXPECT_EQ(player.races, 0);
      }
    }
  }
}

TEST(Bands, KeepToTheWorkspaceBudgetAndOneLaunch) {
  const assay::Random random(1, 0);
  for (int i = 0; i < 20'000; ++i) {
    const std::int64_t bytes = 1 << i % 5;
    const auto m = static_cast<std::int64_t>(1 + std::exp2(18 * random.uniform(2 * i)));
    const auto n =
        static_cast<std::int64_t>(std::exp2((40 - std::log2(m)) * random.uniform(2 * i + 1)));
    const BandPlan plan(m, std::max<std::int64_t>(n, 2), bytes);
    ASSERT_LE(plan.workspace_bytes() + 255, std::max<std::int64_t>(m * n * bytes / 20, 1 << 20))
        << m << " x " << n;
    ASSERT_LE(plan.tiles_of(band_tile_packs / 2).count(), INT32_MAX) << m << " x " << n;
  }
}

}  // namespace
}  // namespace transpose
