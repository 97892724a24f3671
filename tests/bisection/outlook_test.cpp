#include "bisection/divide/outlook.hpp"

#include <gtest/gtest.h>

namespace bisection::divide {
namespace {

Outlook outlook_for(int n, int wanted) {
  Args<double> args{};
  args.n = n;
  args.batch = 1;
  return {args, gpu_costs, wanted, 53};
}

TEST(Outlook, ALargeMatrixAffordsARandomOnesPolesAndASmallOneNone) {
  EXPECT_GT(outlook_for(20'000, 20'000).affordable_poles(), 150);
  EXPECT_LT(outlook_for(1000, 1000).affordable_poles(), 0);
}

TEST(Outlook, NarrowBandsMakeTheSearchHarderToBeat) {
  const Outlook outlook = outlook_for(20'000, 20'000);
  EXPECT_LT(outlook.affordable_poles(true), outlook.affordable_poles(false) / 2);
}

TEST(Outlook, GivesUpOnceTheLivePolesAreFarBeyondThoseExpected) {
  for (const int n : {1 << 14, 1 << 17, 1'000'000}) {
    EXPECT_TRUE(outlook_for(n, n).is_worth_going_on(110, 140, n / 256)) << n;
    EXPECT_FALSE(outlook_for(n, n).is_worth_going_on(110, 1024, n / 2048)) << n;
  }
}

TEST(Outlook, ManyLivePolesAreAcceptedWhenLittleIsLeftToDo) {
  EXPECT_TRUE(outlook_for(100'000, 100'000).is_worth_going_on(110, 2000, 2));
}

}  // namespace
}  // namespace bisection::divide
