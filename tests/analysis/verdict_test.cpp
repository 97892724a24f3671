#include "analysis/status.hpp"
#include "analysis/synthetic.hpp"
#include "report/report.hpp"
#include "report/verdicts.hpp"
#include "support/program.hpp"

#include <algorithm>

namespace assay::test {
namespace {

struct Rules : testing::Test, Synthetic {
  std::string text() const { return answer_of(results, decide(results).at(0)).text(); }
};

TEST_F(Rules, DropsWhatDifferentRivalsCoverBetweenThem) {
  add("s", {10, 10}, true);
  add("x", {5, 20});
  add("y", {20, 10.2});
  EXPECT_EQ(decisions(), "s DROP");
  EXPECT_EQ(text(),
            "DROP s: another variant was as good on all 2 cases. It is replaced by x and y. "
            "At its best it is 1.02x faster than y at n=1.");
}

TEST_F(Rules, KeepsWhatWinsOneCase) {
  add("s", {10, 10}, true);
  add("x", {1, 11});
  EXPECT_EQ(decisions(), "s KEEP");
  EXPECT_EQ(text(), "KEEP s: fastest on 1 of 2 cases. Best case: 1.10x faster than x at n=1.");
}

TEST_F(Rules, KeepsWhatWinsOnlyWithPrepare) {
  add("s", {10}, true);
  add("x", {5});
  entry("x").samples = steady(5, 6);
  EXPECT_EQ(decisions(), "s KEEP");
}

TEST_F(Rules, ADifferenceUnderAMicrosecondIsNone) {
  add("s", {0.0050, 10}, true);
  add("a", {0.0059, 1});
  EXPECT_EQ(decisions(), "s DROP");
  EXPECT_THAT(report_text(results, Format::table), HasSubstr("is slower by less than the floor"));
  results.floor_ms = 0.0005;
  EXPECT_EQ(decisions(), "s KEEP");
}

TEST_F(Rules, AMuchLargerWorkspaceDoesNotCover) {
  add("s", {10}, true);
  add("x", {1});
  const auto with = [&](std::uint64_t ours, std::uint64_t theirs) {
    entry("s").workspace_bytes = ours;
    entry("x").workspace_bytes = theirs;
    return decisions();
  };
  EXPECT_EQ(with(0, 32 << 20), "s DROP");
  EXPECT_EQ(with(80 << 20, 160 << 20), "s DROP");
  results.cases[0].buffer_bytes = 400 << 20;
  EXPECT_EQ(with(0, 40 << 20), "s DROP");
  EXPECT_EQ(with(0, 41 << 20), "s KEEP");
  EXPECT_THAT(text(),
              testing::StartsWith(
                  "KEEP s, for memory only: it needs no workspace, where x needs 41.0 MiB."));
  results.ignored = {"workspace"};
  EXPECT_EQ(decisions(), "s DROP");
}

TEST_F(Rules, ARivalNeedsThePropertiesAndTheAccuracy) {
  add("s", {10}, true).properties = {"deterministic"};
  add("x", {1});
  EXPECT_THAT(text(), testing::StartsWith("KEEP s, for determinism only: "));
  results.variants[1].properties = {"deterministic"};
  EXPECT_EQ(decisions(), "s DROP");
  results.variants[0].accuracy_rank = 1;
  EXPECT_THAT(text(), testing::StartsWith("KEEP s, for accuracy only: "));
}

TEST_F(Rules, TheReasonIsWhatEveryRivalLacks) {
  add("s", {10}, true).properties = {"deterministic"};
  results.variants[0].accuracy_rank = 1;
  add("x", {1});
  add("y", {2}).properties = {"deterministic"};
  EXPECT_THAT(text(), testing::StartsWith("KEEP s, for accuracy only: "));
}

TEST_F(Rules, ManyVerdictsGetAnOverviewFirst) {
  for (int i = 1; i <= 6; ++i) add(std::string(i, 's'), {1.0 * i}, true);
  EXPECT_THAT(report_text(results, Format::table),
              testing::StartsWith("KEEP: s. DROP: ss, sss, ssss, sssss and ssssss."));
}

TEST_F(Rules, AnInputThatWasOnlyCheckedKeepsItsLoneSupporter) {
  add("s", {10}, true);
  add("x", {1});
  results.cases.push_back({.operation = "op",
                           .device = "cpu",
                           .label = "n=7",
                           .entries = {{"s", Outcome::passed}, {"x", Outcome::unsupported}}});
  EXPECT_THAT(text(), testing::StartsWith(
                          "KEEP s, for the inputs that it alone takes: no rival takes n=7."));
  results.ignored = {"support"};
  EXPECT_EQ(decisions(), "s DROP");
}

TEST_F(Rules, ALoneSupporterStaysButARivalThatWasNotRunShowsNothing) {
  add("s", {10, 10}, true);
  add("x", {1, 1});
  entry("x", 1).fail(Outcome::unsupported, "needs 3D");
  EXPECT_EQ(decisions(), "s KEEP");
  entry("x", 1).fail(Outcome::not_run, "no memory");
  EXPECT_EQ(decisions(), "s UNDECIDED");
}

TEST_F(Rules, ACaseThatTheSubjectDidNotRunForbidsADrop) {
  add("s", {10, 10}, true);
  add("x", {1, 1});
  entry("s", 1).fail(Outcome::not_run, "no memory");
  EXPECT_EQ(decisions(), "s UNDECIDED");
  EXPECT_THAT(text(), HasSubstr("not run on 1 case (no memory)"));
}

TEST_F(Rules, ABrokenVariantIsNobodysRivalButLearnsIfItIsWorthFixing) {
  add("s", {10, 10}, true);
  add("x", {1, 1}, true);
  entry("x", 1).fail(Outcome::crashed, "");
  EXPECT_EQ(decisions(), "s KEEP, x BROKEN");
  EXPECT_EQ(decide(results)[1].where_it_passes, Decision::keep);
  entry("x").samples = steady(100);
  EXPECT_EQ(decide(results)[1].where_it_passes, Decision::drop);
}

TEST_F(Rules, OfEqualsTheFirstByNameStaysInAnyOrder) {
  for (const char* name : {"a", "b", "c"}) add(name, {10}, true);
  const auto by_name = [](const auto& x, const auto& y) { return x.name < y.name; };
  do {
    EXPECT_EQ(decisions(), "a KEEP, b DROP, c DROP");
  } while (std::next_permutation(results.variants.begin(), results.variants.end(), by_name));
}

TEST_F(Rules, TwoSeparateQuestionsNeverDropBothOfATie) {
  add("a", {10}, true);
  add("b", {10});
  EXPECT_EQ(decisions(), "a KEEP");
  std::swap(results.variants[0].subject, results.variants[1].subject);
  EXPECT_EQ(decisions(), "b DROP");
}

TEST_F(Rules, ATieIsNamedOnlyWhereItKeepsTheSubject) {
  add("a", {10}, true);
  add("b", {10}, true);
  EXPECT_THAT(text(), HasSubstr("KEEP a, in a tie: it is as good as b"));
  add("x", {1});
  EXPECT_EQ(decisions(), "a DROP, b DROP");
  EXPECT_THAT(text(), testing::Not(HasSubstr("tie")));
}

TEST_F(Rules, AChainOfNearTiesCannotDropTheFastest) {
  add("a", {10.4}, true);
  add("b", {10.2}, true);
  add("c", {10.0}, true);
  EXPECT_EQ(decisions(), "a DROP, b DROP, c KEEP");
}

TEST_F(Rules, ATieKeepsTheFasterWhateverItsName) {
  add("a", {10.2}, true);
  add("b", {10}, true);
  EXPECT_EQ(decisions(), "a DROP, b KEEP");
}

TEST_F(Rules, APairThatWasNotEvaluatedShowsNothing) {
  add("s", {10, 10}, true);
  add("x", {1});
  EXPECT_EQ(decisions(), "s UNDECIDED");
  EXPECT_THAT(text(), HasSubstr("x at n=1 (was not evaluated)"));
  add("y", {20, 1});
  EXPECT_EQ(decisions(), "s DROP");
}

TEST_F(Rules, ACycleLeavesEveryCaseCovered) {
  add("a", {1, 1, 9}, true);
  add("b", {9, 1, 1}, true);
  add("c", {1, 9, 1}, true);
  EXPECT_EQ(decisions(), "a KEEP, b KEEP, c DROP");
}

TEST_F(Rules, RoundsThatDisagreeDecideNothing) {
  add("s", {10}, true);
  add("a", {20});
  for (int round = 0; round < 7; ++round) entry("a").samples[round].run_ms = 5;
  EXPECT_EQ(decisions(), "s UNDECIDED");
  EXPECT_THAT(text(), HasSubstr("too close to call"));
}

TEST_F(Rules, AControlThatDiffersIsAWarningAndNoBar) {
  add("s", {10}, true);
  add("a", {11});
  EXPECT_THAT(report_text(results, Format::table), Not(HasSubstr("Warning")));
  results.cases[0].control = {"s", Outcome::passed, "", 0, 0, 0, steady(12)};
  EXPECT_EQ(decisions(), "s KEEP");
  EXPECT_THAT(report_text(results, Format::table),
              HasSubstr("Warning: s was timed against itself"));
}

TEST_F(Rules, ARateBeyondTheMemorysEarnsNothingAndDropsNobody) {
  add("cheat", {100}, true);
  add("honest", {1000}, true);
  results.cases[0].work.bytes = 1e9;
  EXPECT_EQ(decisions(), "cheat UNDECIDED, honest KEEP");
  EXPECT_THAT(text(), HasSubstr("more than the memory can deliver"));
  entry("cheat").samples = steady(900);
  EXPECT_EQ(decisions(), "cheat KEEP, honest DROP");
}

TEST_F(Rules, APeersFailureCountsOnlyIfItWasNamed) {
  add("s", {10}, true);
  add("p", {10}).properties = {"peer"};
  entry("p").fail(Outcome::wrong, "");
  EXPECT_EQ(status_of(results, {}).code, exit_fine);
  results.variants[1].named = true;
  EXPECT_EQ(status_of(results, {}).code, exit_failed);
}

}  // namespace
}  // namespace assay::test
