#include "transpose/pattern.hpp"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace transpose_reference
