// What an output may replace, and what it may not.
#include "fixtures/faults.hpp"
#include "model/results_file.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

class Outputs : public InFolder {
 protected:
  void expect_kept(const std::string& file, const std::string& arguments, const char* cause) const {
    const std::string before = read(file);
    expect_refusals("", {{arguments, cause}});
    EXPECT_EQ(read(file), before) << arguments;
  }
  /// Runs `action` while a run with r.json is in its first call.
  Finished beside_a_run(const std::string& action) const {
    return shell(concat(
        "ASSAY_PLUGIN_PATH='", tests_folder(),
        "/plugins' env --default-signal=INT assay check compact/faulty:fault=", waits_for_a_file,
        " --results r.json >/dev/null & run=$!\n", "until [ -s waiting ]; do sleep 0.01; done; ",
        action, "; touch go; wait $run"));
  }

  const std::string check = "check reduce/cpu_serial --set n=1,2 ";
  const std::string bench = "bench reduce/cpu_serial --set n=1,2 --cache warm ";
};

TEST_F(Outputs, NoneReplacesAFileOfAnotherKind) {
  write("mine-1.svg", "int main() {}\n");
  write("mine.cpp", "int main() {}\n");
  write("in.txt", "1 2\n");
  write("table.csv", "x,y\n1,2\n");
  write("image.hdr", "ENVI\n");
  ASSERT_EQ(assay(bench + "--results mine.json").status, 0);
  for (const std::string& command :
       {check + "--results ", check + "--html ",
        bench + "--benchmark_out=", std::string("report mine.json --html "),
        std::string("run reduce --input in.txt --output ")}) {
    expect_kept("mine.cpp", command + "mine.cpp", "overwritten");
  }
  expect_kept("mine.json", "report --html mine.json other.json", "not a page");
  expect_kept("mine.json", bench + "--benchmark_out=mine.json", "overwritten");
  expect_kept("mine-1.svg", "report mine.json --svg .", "overwritten");
  expect_kept("table.csv", "run reduce --input in.txt --output table.csv", "overwritten");
  expect_kept("image.hdr", "run reduce --input in.txt --output image.cfl", "overwritten");
  expect_kept("in.txt", "run reduce --input in.txt --output ./in.txt", "inputs");
  expect_kept("x.json", "run reduce --input in.txt --output x.json", "the formats for output");
}

TEST_F(Outputs, ACommandThatSucceededCanBeRepeated) {
  write("in.txt", "1 2\n");
  for (const std::string& command : std::vector<std::string>{
           bench + "--results r.json --html r.html --benchmark_out=b.json",
           bench + "--benchmark_out=b.csv --benchmark_out_format=csv", "report r.json --svg plots",
           "run reduce --input in.txt --output out.cfl",
           "run reduce --input in.txt --output out.npy",
           "run reduce --input in.txt --output out.tsv", check + "--shard 1/2 --results s1.json",
           check + "--shard 2/2 --results s2.json", "merge s?.json --results s0.json"}) {
    for (int time = 0; time < 2; ++time) {
      const Finished run = assay(command);
      EXPECT_EQ(run.status, 0) << command << ": " << run.err;
    }
  }
  EXPECT_EQ(shell("ls -A | grep assay").out, "");
}

TEST_F(Outputs, AShardIsReplacedOnlyByItselfOrByAMergeThatHoldsIt) {
  for (const int i : {1, 2, 3}) assay(concat(check, "--shard ", i, "/3 --results ", i, ".json"));
  expect_kept("1.json", "merge --results ?.json", "holds shard 1 of 3");
  expect_kept("1.json", check + "--shard 2/3 --results 1.json", "holds shard 1 of 3");
  expect_kept("1.json", check + "--results 1.json", "holds shard 1 of 3");
  EXPECT_EQ(assay("merge 1.json --results r.json").status, 2);
  EXPECT_EQ(assay("merge ?.json --results all.json").status, 2) << "r.json repeats shard 1";
  EXPECT_EQ(assay("merge 1.json 2.json 3.json --results r.json").status, 0);
  expect_kept("r.json", "merge 1.json --results r.json", "holds a whole run");
}

TEST_F(Outputs, ARunThatWasCutShortIsKeptForResume) {
  assay(check + "--results r.json");
  Results cut = results();
  cut.complete = false;
  write_results(path("r.json"), cut);
  expect_kept("r.json", check + "--results r.json", "--resume");
}

TEST_F(Outputs, AFinishedRunSurvivesOneInWhichNothingRuns) {
  assay(check + "--results r.json");
  const std::string before = read("r.json");
  const Finished run =
      with_fixtures(concat("check compact/faulty:fault=", wants_all_memory, " --results r.json"));
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, HasSubstr("r.json is left as it was"));
  EXPECT_EQ(read("r.json"), before);
}

TEST_F(Outputs, ASecondRunOnOneFileIsRefused) {
  const Finished run = beside_a_run("assay " + check + "--results ./r.json; echo $?");
  EXPECT_EQ(run.out, "2\n");
  EXPECT_THAT(run.err, HasSubstr("another run is writing ./r.json"));
  EXPECT_EQ(run.status, 0);
  EXPECT_TRUE(results().complete);
}

TEST_F(Outputs, AnInterruptLeavesNoHiddenFile) {
  EXPECT_EQ(beside_a_run("ls -A | grep -c assay; kill -INT $run").out, "1\n");
  EXPECT_EQ(shell("ls -A | grep assay").out, "");
}

TEST_F(Outputs, GoogleBenchmarksFileIsWholeOrAnError) {
  const Finished run = assay(bench + "--benchmark_out=/dev/full");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("No space left"));
}

TEST_F(Outputs, BenchmarksAreNamedByVariantAndCaseAlone) {
  ASSERT_EQ(assay(bench + "--benchmark_out=b.json --results r.json").status, 0);
  EXPECT_THAT(
      read("b.json"),
      HasSubstr(R"("name": "reduce/cpu_serial/n=1/type=f32/op=sum/values=uniform/manual_time")"));
  EXPECT_THAT(
      read("b.json"),
      HasSubstr(concat("\"iterations\": ", results().cases.at(0).entries.at(0).samples.size())));
  expect_refusals(bench, {{"--benchmark_min_time=1", "cannot be honoured"},
                          {"--benchmark_min_warmup_time=1", "cannot be honoured"}});
}

}  // namespace
}  // namespace assay::test
