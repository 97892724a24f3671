// Runs that are killed, resumed, or cannot save what they found.
#include "fixtures/faults.hpp"
#include "support/program.hpp"

#include <filesystem>

namespace assay::test {
namespace {

class Interruptions : public InFolder {
 protected:
  /// Sends the signal once the results file matches `pattern`, and says if a worker outlives it.
  std::string interrupt(const std::string& arguments, const char* signal, const char* pattern) {
    // A shell has its background jobs ignore SIGINT.
    write("run.sh", concat("export ASSAY_PLUGIN_PATH='", tests_folder(), "/plugins'\n",
                           "env --default-signal=INT assay ", arguments, " & pid=$!\n",
                           "until grep -qs '", pattern, "' r.json; do sleep 0.02; done\n", R"(
until workers=$(cat /proc/$pid/task/*/children) && [ "$workers" ]; do sleep 0.02; done
kill -)",
                           signal, R"( $pid; wait $pid
for worker in $workers; do
  for try in $(seq 100); do
    grep -qs '^State:.[RS]' /proc/$worker/status || continue 2
    sleep 0.05
  done
  echo alive
done
echo over)"));
    return shell("sh run.sh").out;
  }

  const std::string slow = concat("compact/faulty:fault=", takes_its_time,
                                  " compact/plain_c --set n=10,20,30,40 --results r.json");
};

TEST_F(Interruptions, AHungWorkerDiesWithTheRun) {
  for (const char* signal : {"INT", "KILL"}) {
    std::filesystem::remove(path("r.json"));
    EXPECT_EQ(interrupt(concat("check compact/faulty:fault=", hangs, " --results r.json"), signal,
                        "devices"),
              "over\n");
    EXPECT_FALSE(results().complete);
  }
}

TEST_F(Interruptions, ResumeFinishesARunAndKeepsWhatItHadMeasured) {
  for (const std::string command : {"decide --rounds 60 --cache warm ", "bench --cache warm "}) {
    SCOPED_TRACE(command);
    std::filesystem::remove(path("r.json"));
    EXPECT_EQ(interrupt(command + slow, "KILL", "\"samples\""), "over\n");
    const Results before = results();
    ASSERT_FALSE(before.complete);
    EXPECT_THAT(assay("report r.json").out, HasSubstr("cut short"));

    EXPECT_EQ(with_fixtures(command + slow + " --resume").status, 0);
    const Results after = results();
    EXPECT_TRUE(after.complete);
    const std::size_t first = after.cases.size() - 4;
    EXPECT_EQ(after.cases[first].entries.at(0).samples.at(0).run_ms,
              before.cases.at(first).entries.at(0).samples.at(0).run_ms);
    for (const VariantResult& entry : after.cases.back().entries)
      EXPECT_THAT(entry.samples, Not(testing::IsEmpty()));
  }
}

TEST_F(Interruptions, ResumeRefusesAnotherRunAndLeavesItsFileAlone) {
  ASSERT_EQ(with_fixtures("check compact/plain_c --results r.json --resume").status, 0);
  const std::string saved = read("r.json");
  for (const auto& [arguments, cause] : {std::pair{"check compact/plain_c --seed 2", "--seed 1"},
                                         {"check compact/faulty", "the variants compact/plain_c"},
                                         {"check compact/plain_c --set n=7", "other cases"},
                                         {"bench compact/plain_c", "assay check"}}) {
    const Finished run = with_fixtures(concat(arguments, " --results r.json --resume"));
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(cause));
    EXPECT_EQ(read("r.json"), saved);
  }
}

TEST_F(Interruptions, ResumeRefusesAPassOfALibraryThatWasRebuilt) {
  const std::string fixtures = tests_folder() + "/fixtures/";
  std::filesystem::copy(fixtures + "old", path("build"), std::filesystem::copy_options::recursive);
  const std::string check =
      concat("LD_LIBRARY_PATH=build ASSAY_PLUGIN_PATH='", tests_folder(),
             "/plugins' assay check --plugin build --results r.json --resume");
  ASSERT_EQ(shell(check).status, 0);
  EXPECT_EQ(shell(check).status, 0);
  const Finished run = shell("cp " + fixtures + "new/libthreshold.so build; " + check);
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("another build of libthreshold.so"));
}

TEST_F(Interruptions, AFullDiskGivesAnErrorAndLeavesThePreviousFileWhole) {
  const std::string check = "assay check reduce/cpu_serial --set n=1,2,3 --results disk/r.json";
  write("run.sh", concat("mount -t tmpfs -o size=64k none disk || exit 77\n", check,
                         " >/dev/null; cp disk/r.json before; cat /dev/zero >disk/ballast\n", check,
                         " --seed 2; echo status $?; cmp before disk/r.json && ls -A disk"));
  const Finished run = shell("mkdir disk; unshare -rm true || exit 77; unshare -rm sh run.sh");
  if (run.status == 77) GTEST_SKIP() << "this user cannot mount a small file system";
  EXPECT_EQ(run.out, "status 2\nballast\nr.json\n");
  EXPECT_THAT(run.err, HasSubstr("cannot write disk/r.json: No space left on device"));
}

TEST_F(Interruptions, SoDoesALimitOnTheSizeOfFiles) {
  ASSERT_EQ(assay("check reduce/cpu_serial --set n=1 --results r.json").status, 0);
  const std::string before = read("r.json");
  const Finished run =
      shell("ulimit -f 1; assay check reduce/cpu_serial --budget 0 --results r.json");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("cannot write r.json: File too large"));
  EXPECT_EQ(read("r.json"), before);
}

}  // namespace
}  // namespace assay::test
