// Variants that misbehave get the right outcome, and spoil nobody else's.
#include "fixtures/faults.hpp"
#include "base/text.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

struct Expected {
  Fault fault;
  Outcome outcome;
  const char* reason;
};

/// Of the first variant, which a correct one follows.
void expect_outcome(const Results& results, const Expected& expected) {
  const std::vector<VariantResult>& entries = results.cases.at(0).entries;
  EXPECT_EQ(entries.at(0).outcome, expected.outcome) << entries[0].reason;
  EXPECT_THAT(entries[0].reason, HasSubstr(expected.reason));
  EXPECT_EQ(entries.at(1).outcome, Outcome::passed) << entries[1].reason;
}

std::string command_in(const std::string& report, const char* beginning) {
  return split(report.substr(report.find(beginning)), '\n')[0];
}

using Faults = InFolder;
using FaultsOnGpu = OnGpu;

TEST_F(Faults, EachGetsItsOutcomeAndTheNextVariantStillPasses) {
  for (const Expected& expected : std::vector<Expected>{
           {no_fault, Outcome::passed, ""},
           {does_nothing, Outcome::wrong, "counts -1"},
           {writes_past_the_end, Outcome::wrong, "4 bytes past the end of 'values'"},
           {writes_before_the_start, Outcome::wrong, "8 bytes before the start of 'count'"},
           {overruns_its_workspace, Outcome::wrong, "1 byte past the end of its workspace"},
           {changes_an_input, Outcome::wrong, "changed the read-only input 'unused'"},
           {trusts_its_workspace, Outcome::wrong, "counts"},
           {works_only_once, Outcome::wrong, "on a second run"},
           {crashes, Outcome::crashed, "signal 11"},
           {exits, Outcome::crashed, "exited with status 0"},
           {throws, Outcome::crashed, "a message"},
           {hangs, Outcome::timed_out, "no answer in 2 s"},
           {prints, Outcome::passed, ""},
           {frees_late, Outcome::passed, ""},
           {garbles_the_channel, Outcome::crashed, "the worker"},
           {declines, Outcome::unsupported, "got 100, needs 7"},
           {wants_all_memory, Outcome::not_run, "needs 1125899906842624 bytes"}}) {
    SCOPED_TRACE(expected.fault);
    const Finished run =
        with_fixtures(concat("check compact/faulty:fault=", expected.fault,
                             " compact/plain_c --set n=100 --timeout 2 --results r.json"));
    EXPECT_EQ(run.status, is_failure(expected.outcome) ? 1 : 0);
    EXPECT_THAT(run.out, Not(HasSubstr("chatter")));
    expect_outcome(results(), expected);
  }
}

TEST_F(FaultsOnGpu, EachGetsItsOutcomeAndTheNextVariantStillPasses) {
  for (const Expected& expected : std::vector<Expected>{
           {does_nothing, Outcome::wrong, "counts -1"},
           {writes_past_the_end, Outcome::wrong, "4 bytes past the end of 'values'"},
           {changes_an_input, Outcome::wrong, "changed the read-only input 'unused'"},
           {crashes, Outcome::crashed, "CUDA error 700"}}) {
    with_fixtures(concat("check compact/on_device:fault=", expected.fault,
                         ",0 --set n=100 --results r.json"));
    expect_outcome(results(), expected);
  }
}

TEST_F(FaultsOnGpu, MemoryThatACallFreesAgainCountsAsWorkspace) {
  EXPECT_EQ(with_fixtures("check compact/brief_scratch --set n=9 --results r.json").status, 0);
  EXPECT_NEAR(static_cast<double>(results().cases.at(0).entries.at(0).workspace_bytes), 64 << 20,
              4 << 20);
}

TEST_F(Faults, AHangCostsOneTimeOutAndNotOneACase) {
  with_fixtures(concat("check compact/faulty:fault=", hangs, " --timeout 0.5 --results r.json"));
  const Results found = results();
  EXPECT_EQ(found.cases.at(0).entries.at(0).outcome, Outcome::timed_out);
  EXPECT_EQ(found.cases.at(2).entries.at(0).outcome, Outcome::not_run);
}

TEST_F(Faults, ACrashWhileBeingTimedLeavesNoTimes) {
  for (const char* command : {"bench --benchmark_repetitions=2", "decide --rounds 8"}) {
    const Finished run = with_fixtures(concat(command, " compact/faulty:fault=", crashes_when_timed,
                                              " compact/plain_c --cache warm --results r.json"));
    EXPECT_EQ(run.status, 1) << run.err;
    const CaseResult timed = results().cases.back();
    EXPECT_EQ(timed.entries.at(0).outcome, Outcome::crashed);
    EXPECT_THAT(timed.entries[0].samples, testing::IsEmpty());
    EXPECT_THAT(timed.entries.at(1).samples, Not(testing::IsEmpty()));
  }
}

TEST_F(Faults, ThePrintedCommandRepeatsTheFailure) {
  const Finished first =
      with_fixtures(concat("check compact/faulty:fault=", is_wrong_at_101, " --seed 5"));
  const Finished again = shell(command_in(first.out, "assay check") + " --results r.json");
  EXPECT_EQ(again.status, 1) << again.err;
  ASSERT_EQ(results().cases.size(), 1);
  EXPECT_THAT(first.out, HasSubstr(results().cases[0].entries.at(0).reason));
}

TEST_F(Faults, AWrongOutputWhileBeingTimedIsCaughtAndItsCommandRepeatsIt) {
  const Finished run = with_fixtures(
      concat("decide compact/faulty:fault=", is_wrong_when_timed, " --rounds 8 --results r.json"));
  EXPECT_THAT(run.out, HasSubstr("BROKEN"));
  EXPECT_EQ(results().cases.back().entries.at(0).detector, "timed output");
  EXPECT_EQ(shell(command_in(run.out, "assay bench")).status, 1);
}

TEST_F(Faults, ASlowVariantRunsTwiceOnAnEdgeCaseAndMoreOftenOnANamedOne) {
  const auto runs = [&](const std::string& cases) {
    write("inputs", "");
    EXPECT_EQ(with_fixtures(concat("check compact/faulty:fault=", logs_slowly, cases)).status, 0);
    return std::ranges::count(read("inputs"), '\n');
  };
  EXPECT_EQ(runs(""), 2 * 3);
  EXPECT_GT(runs(" --set n=100"), 10);
}

TEST_F(Faults, EachFailureShrinksToTheLeastSizeThatStillFails) {
  const Finished run = with_fixtures(
      concat("check compact/faulty:fault=", is_wrong_from_37, " --set n=5000,99 --results r.json"));
  EXPECT_EQ(results().cases.at(0).entries.at(0).shrunk_label, "n=37");
  EXPECT_EQ(results().cases.at(1).entries.at(0).shrunk_label, "n=37");
  EXPECT_THAT(command_in(run.out, "assay check"), HasSubstr("--set n=37 "));
}

}  // namespace
}  // namespace assay::test
