#include "worker/check/recurrence.hpp"

#include <gtest/gtest.h>

namespace assay {
namespace {

constexpr std::int64_t mib = 1 << 20;

/// Feeds it the readings, in a cycle, for as long as it asks.
std::int64_t leak_from(bool exact, const std::vector<std::int64_t>& mibs) {
  Recurrence leak(exact, 0);
  for (std::size_t i = 0; leak.needs_another(true); ++i) leak.add(mibs[i % mibs.size()] * mib);
  return leak.bytes() / mib;
}

TEST(Recurrence, WhatOnlyTheFirstPlansTakeIsNoLeak) {
  EXPECT_EQ(leak_from(true, {8, 2, 0}), 0);
  EXPECT_EQ(leak_from(false, {8, 2, 2, 2, 2, 0}), 0);
}

TEST(Recurrence, AnExactMeterReportsTheLeastOfAnyAmounts) {
  EXPECT_EQ(leak_from(true, {5, 3, 9}), 3);
}

TEST(Recurrence, ANeighbourThatFreesMemoryHidesNoLeak) {
  EXPECT_EQ(leak_from(false, {-60, 4, 132, 4, -2}), 4);
}

TEST(Recurrence, ANeighbourThatKeepsAllocatingIsNoLeak) {
  EXPECT_EQ(leak_from(false, {2, 64, 6, 130, 18, 512, 4, 36}), 0);
  EXPECT_EQ(leak_from(false, {-2}), 0);
}

}  // namespace
}  // namespace assay
