// The index arithmetic of block_resident and grid_resident.
#include "transpose/common/resident.hpp"

#include <gtest/gtest.h>

#include <set>

namespace transpose {
namespace {

TEST(Swizzle, KeepsAWordInItsLineAndSpreadsAColumnOverTheBanks) {
  for (const int word_bytes : {4, 8, 16}) {
    const int banks = 128 / word_bytes;
    for (int stride = 1; stride <= 520; ++stride) {
      const Swizzle swizzle(stride, word_bytes);
      std::set<int> line;
      std::set<int> column;
      for (int lane = 0; lane < banks; ++lane) {
        line.insert(swizzle(77 * banks + lane) - 77 * banks);
        column.insert(swizzle((3 + lane) * stride + stride / 3) % banks);
      }
      ASSERT_EQ(line.size(), banks);
      ASSERT_EQ(*line.rbegin() - *line.begin(), banks - 1);
      ASSERT_EQ(*line.begin(), 0);
      ASSERT_EQ(column.size(), banks) << stride << " words of " << word_bytes;
    }
  }
}

TEST(Place, AdvancesAsDivisionWould) {
  for (const auto& [lines, length] : {std::pair(1, 1), {2, 3}, {7, 300}, {300, 7}}) {
    for (const int step : {1, 256, 4093}) {
      Place place = Place::of(5, lines, length);
      for (int index = 5; index < 50'000; index += step) {
        ASSERT_EQ((place.matrix * lines + place.line) * length + place.along, index);
        ASSERT_TRUE(place.line < lines && place.along < length);
        place.advance(Place::of(step, lines, length), lines, length);
      }
    }
  }
}

TEST(SourceIndex, StepsThroughTheResultAcrossLinesAndMatrices) {
  for (const auto& [height, width] : {std::pair(2, 2), {2, 3}, {7, 30}, {30, 7}}) {
    const int size = height * width;
    SourceIndex source(3, Place::of(1, width, height), height, width);
    for (int i = 1; i < 3 * size; ++i, ++source)
      ASSERT_EQ(*source, 3 + i / size * size + i % height * width + i % size / height);
  }
}

TEST(Tiling, FitsTwentyFiveMegabytesOfAnyShapeInAnH100) {
  constexpr std::int64_t most = 58'000;
  for (std::int64_t height = 2; height < 3'000'000; height += 1 + height / 9) {
    const std::int64_t width = 6'250'000 / height;
    const Tiling tile = best_tiling(height, width, 132, most, 4);
    ASSERT_GT(tile.height, 0) << height;
    EXPECT_LE(tile.height * tile.width, most);
    EXPECT_LE(assay::ceil_div(height, tile.height) * assay::ceil_div(width, tile.width), 132);
  }
  EXPECT_EQ(best_tiling(3000, 3000, 132, most, 4).height, 0);
}

}  // namespace
}  // namespace transpose
