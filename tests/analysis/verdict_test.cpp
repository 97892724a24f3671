#include "analysis/status.hpp"
#include "analysis/synthetic.hpp"
#include "report/verdicts.hpp"
#include "support/program.hpp"

#include <algorithm>

namespace assay::test {
namespace {

struct Rules : testing::Test, Synthetic {
  std::string text() const { return verdict_text(results, decide(results).at(0)); }
};

TEST_F(Rules, DropsWhatDifferentRivalsCoverBetweenThem) {
  add("s", {10, 10}, true);
  add("x", {5, 20});
  add("y", {20, 10.2});
  EXPECT_EQ(decisions(), "s DROP");
  EXPECT_THAT(text(),
              HasSubstr("replaced by x and y on all 2 cases. Removing it loses at most 2.0%"));
}

TEST_F(Rules, KeepsWhatWinsOneCase) {
  add("s", {10, 10}, true);
  add("x", {1, 11});
  EXPECT_EQ(decisions(), "s KEEP");
  EXPECT_THAT(text(), HasSubstr("It is the fastest on 1 of 2 cases. At n=1 the fastest remaining "
                                "rival, x, is slower; it takes 1.10 (1.10 to 1.10) times"));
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
  entry("a").samples = steady(0.0061);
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
  EXPECT_EQ(with(0, 1 << 20), "s DROP");
  EXPECT_EQ(with(8 << 20, 16 << 20), "s DROP");
  EXPECT_EQ(with(8 << 20, 17 << 20), "s KEEP");
  EXPECT_THAT(text(), HasSubstr("By speed alone: DROP"));
  results.ignored = {"workspace"};
  EXPECT_EQ(decisions(), "s DROP");
}

TEST_F(Rules, ARivalNeedsThePropertiesAndTheAccuracy) {
  add("s", {10}, true).properties = {"deterministic"};
  add("x", {1});
  EXPECT_EQ(decisions(), "s KEEP");
  results.variants[1].properties = {"deterministic"};
  EXPECT_EQ(decisions(), "s DROP");
  results.variants[0].accuracy_rank = 1;
  EXPECT_EQ(decisions(), "s KEEP");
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
  EXPECT_THAT(text(), HasSubstr("It ties with b"));
  add("x", {1});
  EXPECT_EQ(decisions(), "a DROP, b DROP");
  EXPECT_THAT(text(), testing::Not(HasSubstr("ties")));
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

TEST_F(Rules, WorkersThatDisagreeDecideNothing) {
  add("s", {10}, true);
  add("a", {20});
  entry("a").samples[0] = {2, 0, 0, 5};  // The interval can do without this one round.
  entry("s").samples[0].worker = 2;
  EXPECT_EQ(decisions(), "s UNDECIDED");
  EXPECT_THAT(text(), HasSubstr("the workers disagree"));
}

TEST_F(Rules, ANoisyControlSilencesSmallDifferencesAndMakesNoTie) {
  add("s", {10}, true);
  add("a", {11});
  results.cases[0].control = {"s", Outcome::passed, "", 0, 0, 0, steady(12)};
  EXPECT_EQ(decisions(), "s UNDECIDED");
  entry("a").samples = steady(13);
  EXPECT_EQ(decisions(), "s KEEP");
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
