#include "analysis/claims.hpp"
#include "analysis/synthetic.hpp"

#include <gtest/gtest.h>

namespace assay::test {
namespace {

struct Claims : testing::Test {
  Claims() {
    made.add("a", {1, 2, 8}, true);
    made.add("b", {2, 2, 2});
    for (CaseResult& result : made.results.cases) result.groups = {"all"};
    made.results.experiment = Experiment{};
  }

  std::string standing(const Claim& claim) const {
    return name_of(test_claim(made.results, decide(made.results), claim).standing);
  }

  std::string beats(const char* where, const char* over = "every") const {
    return standing({.of = {.variant = "a", .where = where, .measure = "time", .over = over},
                     .per = "b",
                     .at_most = 0.97});
  }

  Synthetic made;
};

TEST_F(Claims, OneCaseRefutesAClaimAboutEvery) {
  EXPECT_EQ(beats("n=0"), "holds");
  EXPECT_EQ(beats("n=1"), "does not hold");
  EXPECT_EQ(beats("n=0,2^1"), "does not hold");
  EXPECT_EQ(beats("", "median"), "does not hold");
  EXPECT_EQ(beats("", "best"), "holds");
  EXPECT_EQ(beats("n=7"), "not tested");
  EXPECT_EQ(beats("n=0,7"), "not tested");
}

TEST_F(Claims, ARateIsTheInverseOfATime) {
  for (CaseResult& result : made.results.cases) result.work.items = 10;
  const auto value = [&](const Claim& claim) {
    return test_claim(made.results, {}, claim).values.at(0).median;
  };
  EXPECT_DOUBLE_EQ(value({.of = {"a", "", "n=2"}}), 1250);
  EXPECT_DOUBLE_EQ(value({.of = {"a", "", "n=2"}, .per = "b"}), 0.25);
  EXPECT_DOUBLE_EQ(value({.of = {"a", "", "n=2", "time"}, .per_where = "n=1"}), 4);
  EXPECT_DOUBLE_EQ(value({.of = {"a", "", "", "rate", "best"}}), 1e4);
}

TEST_F(Claims, AnIntervalAcrossTheBoundIsUnclear) {
  for (Sample& sample : made.entry("a").samples) sample.run_ms = sample.round % 5 < 3 ? 1 : 3;
  EXPECT_EQ(beats("n=0"), "unclear");
  made.entry("a").samples = {{0, 0, 0, 1}, {0, 1, 0, 1}};
  EXPECT_EQ(beats("n=0"), "unclear");
}

TEST_F(Claims, OnlyItsOwnFailureCountsAgainstAVariant) {
  made.entry("b").fail(Outcome::crashed, "");
  EXPECT_EQ(beats("n=0"), "not tested");
  EXPECT_EQ(standing({.of = {"a"}, .passes = true}), "holds");
  made.entry("a").fail(Outcome::not_run, "");
  EXPECT_EQ(standing({.of = {"a"}, .passes = true}), "not tested");
  made.entry("a", 1).fail(Outcome::wrong, "");
  EXPECT_EQ(standing({.of = {"a"}, .passes = true}), "does not hold");
  EXPECT_EQ(beats(""), "does not hold");
}

TEST_F(Claims, AnOperationWithNoRelativeErrorDoesNotLookExact) {
  const Claim exact{.of = {"a", "", "", "relative_error"}, .at_most = 0};
  EXPECT_EQ(standing(exact), "not tested");
  made.entry("b").relative_error = 1e-7;
  EXPECT_EQ(standing(exact), "holds");
}

TEST_F(Claims, AVerdictIsThatOfDecide) {
  EXPECT_EQ(standing({.of = {"a"}, .verdict = "keep"}), "holds");
  EXPECT_EQ(standing({.of = {"a"}, .verdict = "drop"}), "does not hold");
}

}  // namespace
}  // namespace assay::test
