#include "analysis/synthetic.hpp"
#include "model/results_file.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

struct Compare : InFolder {
  Compare() {
    before.add("a", {10, 1e-3});
    after = before;
  }

  Finished run(const std::string& flags = "") const {
    write_results(path("old.json"), before.results);
    write_results(path("new.json"), after.results);
    return assay("compare old.json new.json " + flags);
  }

  Synthetic before;
  Synthetic after;
};

TEST_F(Compare, FailsOnlyBeyondTheMargin) {
  after.entry("a").samples = Synthetic::steady(10.2);
  after.entry("a", 1).samples = Synthetic::steady(1.9e-3);
  EXPECT_EQ(run().status, 0);
  EXPECT_THAT(run().out, HasSubstr("The samples are unpaired"));
  after.entry("a").samples = Synthetic::steady(10.4);
  EXPECT_EQ(run().status, 1);
  EXPECT_EQ(run("--margin 5").status, 0);
}

TEST_F(Compare, AFasterRunDoesNotHideASlowerPrepare) {
  after.entry("a").samples = Synthetic::steady(5);
  EXPECT_THAT(run("--format csv").out, HasSubstr("a,n=0,faster,run"));
  after.entry("a").samples = Synthetic::steady(5, 7);
  EXPECT_EQ(run().status, 1);
  EXPECT_THAT(run("--format csv").out, HasSubstr("a,n=0,slower,prepare and run"));
}

TEST_F(Compare, ScatterIsNoRegressionButFiveSamplesCanShowOne) {
  for (Sample& sample : after.entry("a").samples) sample.run_ms = sample.round % 5 < 3 ? 20 : 10;
  EXPECT_EQ(run().status, 0);
  after.entry("a").samples.assign(5, {0, 0, 0, 20});
  EXPECT_EQ(run().status, 1);
}

TEST_F(Compare, AnyLostPassFails) {
  for (const Outcome outcome : {Outcome::wrong, Outcome::unsupported, Outcome::not_run}) {
    after.entry("a").fail(outcome, "why");
    EXPECT_EQ(run().status, 1);
    EXPECT_THAT(run().out, HasSubstr(concat(name_of(outcome), ": why")));
  }
  std::swap(before, after);
  EXPECT_EQ(run().status, 0);
}

TEST_F(Compare, WarnsOfOtherHardwareAndMissingCases) {
  after.results.devices["cpu"].model = "Other";
  after.results.cases.pop_back();
  EXPECT_THAT(run().out, testing::AllOf(HasSubstr("the hardware differs: Model before, and Other"),
                                        HasSubstr("lacks a on 1 case")));
  EXPECT_THAT(run("--format json").err, HasSubstr("the hardware differs"));
  after.results.cases.clear();
  EXPECT_EQ(run().status, 3);
  after.results.complete = false;
  EXPECT_EQ(run().status, 2);
}

}  // namespace
}  // namespace assay::test
