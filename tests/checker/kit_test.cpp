// The generators and judges that the kit gives to an operation.
#include <assay/compare.hpp>
#include <assay/hostile.hpp>

#include <gtest/gtest.h>

#include <set>

namespace assay::test {
namespace {

template <class T>
bool is_accepted(T actual, long double expected, Tolerance tolerance) {
  return compare("y", Span(&actual, 1), &expected, tolerance).passed;
}

TEST(StockJudge, AcceptsUpToItsToleranceAndNoFurther) {
  EXPECT_TRUE(is_accepted(INT64_MAX, INT64_MAX, {}));
  EXPECT_FALSE(is_accepted(INT64_MAX - 1, INT64_MAX, {}));
  EXPECT_TRUE(is_accepted(1 + 0x2p-23F, 1, {.ulps = 2}));
  EXPECT_FALSE(is_accepted(1 + 0x3p-23F, 1, {.ulps = 2}));
  EXPECT_TRUE(is_accepted(0x1p-149F, 0, {.ulps = 1}));
  EXPECT_TRUE(is_accepted(BFloat16::nearest(1 + 0x1p-7F), 1, {.ulps = 1}));
  EXPECT_FALSE(is_accepted(Half::nearest(1 + 0x1p-7F), 1, {.ulps = 7}));
  EXPECT_TRUE(is_accepted(103.0, 100, {.absolute = 1, .relative = 0.021}));
  EXPECT_FALSE(is_accepted(104.0, 100, {.absolute = 1, .relative = 0.021}));
  EXPECT_FALSE(is_accepted(NAN, 1, {.absolute = 1e30}));
  EXPECT_FALSE(is_accepted(1e300, HUGE_VAL, {.relative = 1}));
  EXPECT_TRUE(is_accepted(NAN, NAN, {}));
}

TEST(NarrowFloats, EveryValueRoundsToItselfAndTiesGoToEven) {
  for (int i = 0; i < 1 << 16; ++i) {
    const auto bits = static_cast<std::uint16_t>(i);
    const float half = Half{bits}.widened();
    const float brain = BFloat16{bits}.widened();
    ASSERT_TRUE(std::isnan(half) || Half::nearest(half).bits == bits) << i;
    ASSERT_TRUE(std::isnan(brain) || BFloat16::nearest(brain).bits == bits) << i;
  }
  EXPECT_EQ(Half::nearest(2049).widened(), 2048);
  EXPECT_EQ(BFloat16::nearest(259).widened(), 260);
}

TEST(HostileValues, HaveEveryClassOfNumberUnlessFinite) {
  for (const bool finite : {false, true}) {
    std::set<std::pair<int, bool>> classes;
    for (int count = 1; count < 300; ++count) {
      const HostileValues values{static_cast<Hostile>(count % 8), Random(1, 0), count, finite};
      for (int i = 0; i < count; ++i)
        classes.emplace(std::fpclassify(values.at<float>(i)), std::signbit(values.at<float>(i)));
    }
    EXPECT_EQ(classes.size(), finite ? 6 : 10);
  }
}

TEST(HostileValues, PatchesHaveEveryBitLengthWithEitherSign) {
  std::set<std::pair<std::uint64_t, bool>> lengths;
  for (int count = 1; count < 2000; ++count) {
    const auto x = HostileValues{Hostile::patches, Random(1, 0), count}.at<std::int64_t>(0);
    if (x != 0) lengths.emplace(std::bit_width(static_cast<std::uint64_t>(std::abs(x))), x < 0);
  }
  EXPECT_EQ(lengths.size(), 2 * 63);
}

}  // namespace
}  // namespace assay::test
