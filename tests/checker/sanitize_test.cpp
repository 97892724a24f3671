// --sanitize, with a script in the place of compute-sanitizer.
#include "runner/stages/sanitize.hpp"
#include "fixtures/faults.hpp"
#include "model/results_file.hpp"
#include "runner/session.hpp"
#include "support/program.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace assay::test {
namespace {

class Sanitize : public InFolder {
 protected:
  /// The entries of compact/plain_c on its three quick cases. The script's `report` is run once the
  /// worker has ended, with `$tool` set and `$starts` counting the workers.
  std::vector<VariantResult> entries_under(const std::string& report) {
    return entries_of("compact/plain_c", concat(R"(
"$@"; echo >>"$0.starts"; starts=$(wc -l <"$0.starts")
{ echo '========= COMPUTE-SANITIZER'
)",
                                                report, "\n} >\"$log\"\n"));
  }

  /// The script's `body` has the worker's command in "$@".
  std::vector<VariantResult> entries_of(const std::string& variant, const std::string& body) {
    const auto script = write("sanitizer", "#!/bin/sh\ntool=$2 log=$6; shift 6" + body);
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);

    const Request request{
        .plugin_path = {tests_folder() + "/plugins"}, .filters = {variant}, .timeout_s = 10};
    Observer silent;
    Session session(installation(), request, silent);
    Job job = plan_run(session, request).jobs.at(0);
    for (PlannedCase& planned : job.cases)
      planned.result.entries = {{job.variants[0].record.name, Outcome::passed}};
    sanitize(script, job, session.options, done,
             [&](const std::string& step) { steps.push_back(step); });
    const auto entry = [&](int index) { return job.cases.at(index).result.entries[0]; };
    return {entry(0), entry(1), entry(2)};
  }

  SanitizedBy done;
  std::vector<std::string> steps;
};

TEST_F(Sanitize, ACleanVariantCostsOneWorkerATool) {
  for (const VariantResult& entry : entries_under("echo '========= ERROR SUMMARY: 0 errors'"))
    EXPECT_EQ(entry.outcome, Outcome::passed);
  EXPECT_EQ(read("sanitizer.starts"), "\n\n");
}

TEST_F(Sanitize, AComplaintIsTracedToItsCase) {
  // The workers of racecheck get all the cases, the first, the second, and the second again.
  const std::vector<VariantResult> entries = entries_under(R"(case $tool$starts in
racecheck[245]) printf '========= Race reported\n========= RACECHECK SUMMARY: 1 hazard\n' ;;
*) echo '========= ERROR SUMMARY: 0 errors' ;;
esac)");
  EXPECT_EQ(entries[0].outcome, Outcome::passed);
  EXPECT_EQ(entries[1].detector, "racecheck");
  EXPECT_EQ(entries[1].reason, "Race reported");
  EXPECT_EQ(entries[2].outcome, Outcome::passed);
}

TEST_F(Sanitize, AToolThatGivesNoSummaryHasShownNothing) {
  EXPECT_THAT([&] { entries_under("echo '========= Error: Device not supported'"); },
              testing::ThrowsMessage<Error>(HasSubstr("Device not supported")));
  EXPECT_THAT(done, testing::IsEmpty());
}

TEST_F(Sanitize, NorHasOneThatCountsItsOwnTroubleAsAnError) {
  EXPECT_THAT(
      [&] {
        entries_under(
            "printf '========= Error: Device not supported\\n========= ERROR SUMMARY: 1 error\\n'");
      },
      testing::ThrowsMessage<Error>(HasSubstr("cannot work here: Error: Device not")));
}

TEST_F(Sanitize, AToolThatIsThroughIsNotRunAgain) {
  done["compact/plain_c"] = {"memcheck"};
  entries_under("echo '========= ERROR SUMMARY: 0 errors'");
  EXPECT_THAT(steps, testing::ElementsAre("racecheck on compact/plain_c"));
  EXPECT_EQ(read("sanitizer.starts"), "\n");
  EXPECT_THAT(done["compact/plain_c"], testing::ElementsAre("memcheck", "racecheck"));
}

TEST_F(Sanitize, ARunCutShortClaimsOnlyWhatWasDoneAndResumesFromIt) {
  std::filesystem::permissions(write("compute-sanitizer", ""), std::filesystem::perms::owner_all);
  const std::string check =
      concat("PATH=\"$PWD:$PATH\" ASSAY_PLUGIN_PATH='", tests_folder(),
             "/plugins' assay check compact/plain_c --sanitize --results r.json --resume");
  ASSERT_EQ(shell(check).status, 0);
  Results cut = results();
  cut.complete = false;
  const auto report_after = [&](const std::vector<std::string>& tools) {
    cut.sanitized_by["compact/plain_c"] = tools;
    write_results(path("r.json"), cut);
    return assay("report r.json --format markdown").out;
  };
  EXPECT_THAT(report_after({"memcheck"}), HasSubstr("had finished no variant"));
  EXPECT_THAT(report_after({"memcheck", "racecheck"}), HasSubstr("had finished compact/plain"));

  ASSERT_EQ(shell(check).status, 0);
  EXPECT_TRUE(results().complete);
  EXPECT_EQ(results().sanitized_by, cut.sanitized_by);
}

TEST_F(Sanitize, AHungWorkerUnderTheToolEndsWhenTheRunIsKilled) {
  const pid_t run = fork();
  if (run == 0) {
    entries_of(concat("compact/faulty:fault=", hangs), R"(
rm "$log"; "$@" & worker=$!
until grep -qs faulty.so /proc/$worker/maps; do sleep 0.02; done
sleep 0.5; kill -KILL $PPID; wait $worker; touch "$0.ended")");
    _exit(0);
  }
  int status = 0;
  ASSERT_EQ(waitpid(run, &status, 0), run);
  EXPECT_PRED1(testing::KilledBySignal(SIGKILL), status);
  EXPECT_EQ(shell("timeout 20 sh -c 'until [ -e sanitizer.ended ]; do sleep 0.02; done'").status,
            0);
}

using SanitizeOnGpu = OnGpu;

TEST_F(SanitizeOnGpu, RacecheckFindsAMissingBarrierThatGivesTheRightSum) {
  const Finished run = assay("check --sanitize --set n=1 --results r.json --plugin " +
                             tests_folder() + "/mutants/reduce/missing_barrier.so");
  if (run.err.find("needs compute-sanitizer") != std::string::npos) GTEST_SKIP() << run.err;
  EXPECT_EQ(run.status, 1) << run.err;
}

}  // namespace
}  // namespace assay::test
