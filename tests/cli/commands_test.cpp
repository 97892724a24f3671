// The commands, their flags and their exit statuses.
#include "base/text.hpp"
#include "fixtures/faults.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

using Commands = InFolder;
using testing::StartsWith;

std::string faulty(Fault fault) { return concat("compact/faulty:fault=", fault); }

TEST_F(Commands, EachHasHelpWithAnExample) {
  for (const char* command : {"list", "check", "bench", "decide", "run", "report"}) {
    const Finished run = assay(concat(command, " --help"));
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, HasSubstr(concat("Example:\n  assay ", command, " ")));
  }
}

TEST_F(Commands, BadUsageExitsWithTwoAndTheNearestName) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"", "Usage"},
      {"chek", "did you mean 'check'?"},
      {"check sprad", "did you mean 'spread'?"},
      {"check spread/cpu_tilde", "did you mean 'spread/cpu_tiled'?"},
      {"check spread/nothing_like_any", "the choices are spread/"},
      {"check cpu_tiled", "did you mean 'nufft/cpu_tiled' or 'spread/cpu_tiled'?"},
      {"check spread/cpu_tiled:vectorbits=128", "did you mean 'vector_bits'?"},
      {"check spread/cpu_tiled:vector_bits=1", "needs 128 to 512"},
      {"check spread --suite qiuck", "did you mean 'quick'?"},
      {"check spread --sed 1", "did you mean '--"},
      {"check spread --format xml", "the choices are table, json, csv, markdown and junit"},
      {"check spread --timeout 0", "needs a number above 0"},
      {"check spread --results no/folder.json", "cannot write no/folder.json"},
      {"check spread/cpu_serial --require spread/cpu_tiled",
       "matches none of the variants in this run"},
      {"check --plugin missing.so", "no such file"},
      {"bench spread --benchmark_nonsense=1", "does not know the flag"},
      {"bench spread --benchmark_format=xml", "refused"},
      {"decide", "needs a variant"},
      {"decide spread/cpu_serial --against spread/cpu_serial", "names no rival"},
      {"run spread", "--input FILE"},
      {"report nothing.json", "cannot read"}};
  for (const auto& [arguments, cause] : faults) {
    const Finished run = assay(arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
}

TEST_F(Commands, CsvHasThePromisedColumns) {
  EXPECT_THAT(assay("list --format csv").out, StartsWith("variant,device,peer,file,"));
  const std::string out = with_fixtures("bench compact/plain_c --cache warm --format csv").out;
  EXPECT_THAT(out, StartsWith("variant,case,outcome,verdict,"));
  for (const char* column : {",prepare_ms,", ",run_ms,", ",workspace_bytes,"})
    EXPECT_THAT(out, HasSubstr(column));
}

TEST_F(Commands, RequireAndKnownFailuresSetTheStatus) {
  EXPECT_EQ(with_fixtures("check " + faulty(declines)).status, 3);
  EXPECT_EQ(with_fixtures("check compact/plain_c " + faulty(declines)).status, 0);
  EXPECT_EQ(
      with_fixtures("check compact/plain_c " + faulty(declines) + " --require compact").status, 1);

  const std::string check = "check " + faulty(is_wrong_at_101) + " --known-failures known";
  write("known", "\xef\xbb\xbf# A comment\r\ncompact/faulty n=101\r\n");
  EXPECT_EQ(with_fixtures(check).status, 0);
  write("known", "compact/faulty n=100\n");
  EXPECT_EQ(with_fixtures(check).status, 1);
}

TEST_F(Commands, BenchGoesThroughGoogleBenchmark) {
  const std::string bench = "bench compact/plain_c --set n=10,20 --cache warm --results r.json ";
  ASSERT_EQ(with_fixtures(bench + "--benchmark_filter=n=20 --benchmark_out=gb.json").status, 0);
  EXPECT_THAT(read("gb.json"), HasSubstr("compact/plain_c/n=20/manual_time"));
  EXPECT_THAT(read("gb.json"), HasSubstr("items_per_second"));
  EXPECT_THAT(results().cases.at(0).entries.at(0).samples, testing::IsEmpty());
  EXPECT_GE(results().cases.at(1).entries.at(0).samples.size(), 5);
  EXPECT_EQ(with_fixtures(bench + "--benchmark_filter=nothing").status, 3);
}

TEST_F(Commands, DecidePairsItsRoundsOverTwoWorkersAndRunsAControl) {
  ASSERT_EQ(with_fixtures("decide compact/plain_c --rounds 12 --results r.json").status, 0);
  const Results found = results();
  ASSERT_EQ(found.cases.size(), 4) << "the quick suite, and then the timed case";
  const CaseResult& timed = found.cases.back();
  EXPECT_EQ(timed.control.variant, "compact/plain_c");
  for (const VariantResult& entry : {timed.entries.at(0), timed.entries.at(1), timed.control}) {
    ASSERT_EQ(entry.samples.size(), 12);
    for (int round = 0; round < 12; ++round) {
      EXPECT_EQ(entry.samples[round].round, round);
      EXPECT_EQ(entry.samples[round].worker, round / 6);
    }
  }
}

TEST_F(Commands, DecideCallsBrokenWhatFailsOnlyTheQuickSuite) {
  const Finished run =
      with_fixtures("decide " + faulty(is_wrong_at_101) + " --rounds 8 --cache warm");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("BROKEN compact/faulty"));
  EXPECT_THAT(run.out, HasSubstr("--set n=101"));
}

TEST_F(Commands, ExpectFailsOnAnyOtherVerdictAndReportGivesItAgain) {
  const std::string decide = "decide compact/plain_c --against " + faulty(wants_much_workspace) +
                             " --rounds 8 --cache warm";
  EXPECT_EQ(with_fixtures(decide + " --expect drop").status, 1);
  const Finished run = with_fixtures(decide + " --expect keep --results r.json");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(assay("report r.json").out, run.out);
}

TEST_F(Commands, ResultsHoldNoAbsolutePath) {
  const std::string input = write("v.txt", "1\n-2\n").string();
  ASSERT_EQ(with_fixtures("check compact/plain_c --results r.json --input " + input).status, 0);
  EXPECT_EQ(results().cases.at(0).inputs.at(0).file, "v.txt");
  EXPECT_THAT(read("r.json"), Not(testing::ContainsRegex("[\"= ]/")));
}

TEST_F(Commands, RunGivesTheUsedPartAndNeverOverwritesItsInput) {
  write("v.txt", "4\n-2\n7\n");
  EXPECT_EQ(with_fixtures("run compact/plain_c --input v.txt").out, "4\n7\n");
  EXPECT_EQ(with_fixtures("run compact/plain_c --input v.txt --output ./v.txt").status, 2);
  EXPECT_EQ(with_fixtures("run " + faulty(crashes) + " --input v.txt --output out.txt").status, 1);
  EXPECT_FALSE(std::filesystem::exists(path("out.txt")));
  EXPECT_EQ(read("v.txt"), "4\n-2\n7\n");
}

TEST_F(Commands, ProgressShowsOnATerminalAlone) {
  const std::string check = "assay check spread/cpu_serial --set points=1,2 --set grid=64";
  EXPECT_EQ(shell(check).err, "");
  if (shell("command -v script").status != 0)
    GTEST_SKIP() << "there is no `script` to make a terminal";
  EXPECT_THAT(shell("TERM=xterm script -qec '" + check + "' /dev/null </dev/null").out,
              HasSubstr("[##########..........]  50%"));
}

}  // namespace
}  // namespace assay::test
