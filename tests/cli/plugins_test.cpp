// Other people's plugins.
#include "support/program.hpp"

namespace assay::test {
namespace {

struct Plugins : InFolder {
  const std::string old_build = tests_folder() + "/fixtures/old/compact/wrapper_old.so";
  const std::string new_build = tests_folder() + "/fixtures/new/compact/wrapper_new.so";
};

TEST_F(Plugins, TwoBuildsOfOneLibraryRunTheirOwnCode) {
  const Finished run = with_fixtures("check --plugin a=" + old_build + " --plugin b=" + new_build +
                                     " --results r.json");
  EXPECT_EQ(run.status, 1) << run.err;
  const CaseResult result = results().cases.at(0);
  ASSERT_EQ(result.entries.size(), 2);
  EXPECT_EQ(result.entry("compact/a")->outcome, Outcome::passed);
  EXPECT_EQ(result.entry("compact/b")->outcome, Outcome::wrong);
}

TEST_F(Plugins, GivenOnesRaceEachOtherAndWhatTheyAllocateIsMeasured) {
  const Finished run = with_fixtures("decide --plugin a=" + old_build + " --plugin b=" + old_build +
                                     " --rounds 8 --results r.json");
  EXPECT_EQ(run.status, 0) << run.err;
  const CaseResult timed = results().cases.back();
  ASSERT_EQ(timed.entries.size(), 2);
  EXPECT_TRUE(timed.wall_clock);
  EXPECT_NEAR(static_cast<double>(timed.entries[0].workspace_bytes), 4 << 20, 1 << 16);
}

TEST_F(Plugins, TwoOfOneNameNeedAliases) {
  std::filesystem::copy(tests_folder() + "/plugins/compact/plain_c.so", path("copy.so"));
  const Finished run = with_fixtures("check --plugin copy.so");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("give them aliases"));
}

TEST_F(Plugins, AFileThatCannotBeUsedIsNamedAndTheRestStillRun) {
  write("text.so", "not a library");
  write("cut.so", read(tests_folder() + "/plugins/compact/faulty.so").substr(0, 9000));
  for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
           {"text.so", "cannot use text.so: cannot be loaded: text.so: "},
           {"cut.so", "cannot use cut.so: "},
           {tests_folder() + "/fixtures/libunresolved.so", "undefined symbol: threshold"},
           {tests_folder() + "/fixtures/old/libthreshold.so", "does not export assay_plugin_entry"},
           {tests_folder() + "/fixtures/compact/from_the_future.so", "ABI version 99"}}) {
    const Finished run = with_fixtures("check compact/plain_c --format csv --plugin " + file);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(cause));
    EXPECT_THAT(run.out, HasSubstr("compact/plain_c,n=100,passed"));
  }
}

TEST_F(Plugins, NorIsOneInAFolderOrOnThePathPassedOver) {
  shell("mkdir bad empty dangling; echo text >bad/a.so; ln -s gone dangling/a.so");
  const std::string check = "assay check reduce/cpu_serial --set n=1";
  for (const std::string& command :
       {check + " --plugin bad", check + " --plugin empty", check + " --plugin dangling",
        "ASSAY_PLUGIN_PATH=bad " + check, "ASSAY_PLUGIN_PATH=gone " + check}) {
    EXPECT_EQ(shell(command).status, 2) << command;
  }
  EXPECT_EQ(with_fixtures("check --plugin " + tests_folder() + "/fixtures/old").status, 0)
      << "a library beside its plugin is no fault";
}

TEST_F(Plugins, CompareFailsIfOneHasVanished) {
  assay("check reduce/cpu_serial reduce/cpu_simd --set n=1 --results both.json");
  assay("check reduce/cpu_serial --set n=1 --results one.json");
  const Finished run = assay("compare both.json one.json");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("the new run lacks reduce/cpu_simd"));
  EXPECT_THAT(run.out, Not(HasSubstr("No regression")));
  EXPECT_EQ(assay("compare one.json both.json").status, 0);
}

TEST_F(Plugins, OneBuiltAgainstTheFirstHeaderPasses) {
  const Finished run = assay(
      "check scan/running_sum:room=512 --require scan --set type=i32 --set n=0,1001 --results "
      "r.json --plugin " +
      tests_folder() + "/abi/libabi_v1.so");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_EQ(results().cases.at(1).entries.at(0).workspace_bytes, 512);
}

TEST_F(Plugins, OursExportOneSymbol) {
  const Finished run = shell("nm -D --defined-only -j " + tests_folder() +
                             "/../lib/assay/plugins/*/*.so | grep -v -e : -e '^$' | sort -u");
  EXPECT_EQ(run.out, "assay_plugin_entry\n");
}

TEST_F(Plugins, WhatAPluginSaysStaysText) {
  EXPECT_THAT(with_fixtures("list compact/faulty").out, HasSubstr("</b> \\x1b[31m"));
  EXPECT_THAT(with_fixtures("list compact/faulty --format csv").out, HasSubstr(",'=SUM(A1)"));
  EXPECT_THAT(with_fixtures("list compact/faulty --format markdown").out, HasSubstr("\\<b\\>\\|"));
}

}  // namespace
}  // namespace assay::test
