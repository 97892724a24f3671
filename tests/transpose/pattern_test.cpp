#include "transpose/pattern.hpp"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <set>

namespace transpose_reference {
namespace {

TEST(Pattern, GivesEveryElementOtherBits) {
  const Pattern pattern{.seed = 1};
  std::set<std::uint16_t> seen;
  for (int place = 0; place < 1 << 16; ++place) seen.insert(pattern.at<std::uint16_t>(place));
  EXPECT_EQ(seen.size(), 1 << 16);
  EXPECT_NE(pattern.at<std::uint32_t>(5), pattern.at<std::uint32_t>(5 + (1LL << 32)));
}

TEST(Pattern, KeepsRealsFiniteWhenAsked) {
  for (const bool finite : {true, false}) {
    const Pattern pattern{.seed = 1, .finite = finite};
    int others = 0;
    for (int place = 0; place < 1 << 16; ++place) {
      others += std::isfinite(std::bit_cast<float>(pattern.at<std::uint32_t>(place))) ? 0 : 1;
      others += std::isfinite(std::bit_cast<double>(pattern.at<std::uint64_t>(place))) ? 0 : 1;
    }
    EXPECT_EQ(others == 0, finite);
  }
}

TEST(Pattern, KeepsBothPartsOfAComplexNumberFinite) {
  const Pattern pattern{.seed = 1, .finite = true, .is_c64 = true};
  for (int place = 0; place < 1 << 14; ++place) {
    for (const float part : std::bit_cast<std::array<float, 2>>(pattern.at<std::uint64_t>(place)))
      ASSERT_TRUE(std::isfinite(part));
  }
}

TEST(Pattern, PutsInfinitiesInPlaceOfNan) {
  const auto patterns = [](std::uint64_t infinity) {
    const Pattern pattern{.seed = 1, .few_patterns = true, .infinity = infinity};
    std::set<std::uint16_t> seen;
    for (int place = 0; place < 1 << 16; ++place) seen.insert(pattern.at<std::uint16_t>(place));
    return seen;
  };
  EXPECT_EQ(patterns(0), (std::set<std::uint16_t>{0, 1, 0x7fff, 0x8000, 0xffff}));
  EXPECT_EQ(patterns(0x7c00), (std::set<std::uint16_t>{0, 1, 0x7c00, 0x8000, 0xfc00}));
}

}  // namespace
}  // namespace transpose_reference
