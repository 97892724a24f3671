// Scan through the program: its variants, its judges, the user's files and bad input.
#include "support/program.hpp"

namespace assay::test {
namespace {

using Scan = InFolder;
using ScanOnGpu = OnGpu;

TEST_F(Scan, EveryCpuVariantPassesTheQuickSuite) {
  const Finished run = assay("check 'scan/cpu_*' --require scan --budget 2");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(Scan, AGeneratedScanPassesTwoTo32InUnderAGibibyte) {
  const Finished run = shell(
      "ulimit -d 1048576; OMP_NUM_THREADS=2 assay check scan/cpu_blocked --within source=constant "
      "--within n=2^32+1 --within type=i64 --within op=sum --within output=default "
      "--within values=default --within initial=default --budget 0.5 --timeout 300");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("n=4294967297"));
}

TEST_F(Scan, TheJudgesNameEachFault) {
  const auto reason = [&](int fault, const std::string& settings) {
    assay(concat("check scan/cpu_faulty:fault=", fault, " --set n=1e6 --results r.json ", settings,
                 " --plugin ", tests_folder(), "/mutants/scan/cpu_faulty.so"));
    return results().cases.at(0).entries.at(0).reason;
  };
  EXPECT_EQ(reason(0, "--set type=i32"), "");
  EXPECT_THAT(reason(0, "--set type=i32 --set op=affine"), HasSubstr("the first is output 1,"));
  EXPECT_THAT(reason(0, "--set type=f64 --set op=affine"), HasSubstr("outputs are wrong"));
  EXPECT_THAT(reason(1, ""),
              HasSubstr("1 of 1000000 outputs are wrong; the first is output 500000,"));
  EXPECT_THAT(reason(3, "--set values=whole"), HasSubstr("500000 of 1000000 outputs are wrong"));
  EXPECT_EQ(reason(1, "--set source=counting"), "wrote 999999 outputs, of 1000000");
  EXPECT_THAT(reason(2, "--set source=counting"), HasSubstr("some outputs twice"));
  EXPECT_EQ(reason(3, "--set source=counting"), "1 of 1000000 outputs are wrong");
}

TEST_F(Scan, RunPrintsAnOutputALine) {
  write("v.txt", "3 1 4\n");
  write("maps.txt", "2 1\n3 0\n");
  const std::vector<std::pair<std::string, std::string>> runs{
      {"v.txt", "3\n4\n8\n"},
      {"v.txt --set kind=exclusive --set initial=10 --set type=i32", "10\n13\n14\n"},
      {"v.txt --set op=min --set kind=exclusive --set output=in_place", "inf\n3\n1\n"},
      {"maps.txt --set op=affine", "2 1\n6 3\n"}};
  for (const auto& [arguments, expected] : runs)
    EXPECT_EQ(assay("run scan --input " + arguments).out, expected) << arguments;
}

TEST_F(Scan, EachRowStartsAgain) {
  write("table.txt", "1 2 3\n4 5 6\n");
  write("ends.txt", "0\n2\n2\n6\n");
  EXPECT_EQ(assay("run scan --input table.txt").out, "1 3 6\n4 9 15\n");
  EXPECT_EQ(assay("run scan --input table.txt --set rows=1").out, "1\n3\n6\n10\n15\n21\n");
  EXPECT_EQ(assay("run scan --input table.txt --input offsets=ends.txt --set kind=exclusive --set "
                  "initial=10")
                .out,
            "10\n11\n10\n13\n17\n22\n");
}

TEST_F(Scan, AVariantThatDoesNotDeclareSegmentsIsNotGivenRows) {
  const Finished run = assay(
      "check --require scan --set n=9 --set rows=1,2 --set type=i32 --results r.json --plugin " +
      tests_folder() + "/mutants/scan/cpu_faulty.so");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(results().cases.at(0).entries.at(0).outcome, Outcome::passed);
  EXPECT_EQ(results().cases.at(1).entries.at(0).outcome, Outcome::unsupported);
  EXPECT_THAT(results().cases.at(1).entries.at(0).reason, HasSubstr("the extension 'segments'"));
}

TEST_F(Scan, AMapThatOverflowsExcusesOnlyTheOutputsFromThereOn) {
  write("maps.txt", "2 1\n3 5\n1e30 1\n1e30 1\n0 1\n2 1\n");
  const std::string on_maps = " --input maps.txt --set op=affine --set type=f32 --format csv";
  const Finished right = assay("check scan/cpu_serial" + on_maps);
  EXPECT_EQ(right.status, 0) << right.out;
  EXPECT_THAT(
      assay("check --plugin " + tests_folder() + "/mutants/scan/cpu_faulty.so" + on_maps).out,
      HasSubstr("the first is output 1,"));
}

TEST_F(Scan, BadInputExitsWithTwoAndTheCause) {
  write("table.txt", "1 2 3\n4 5 6\n");
  write("ends.txt", "0 2 5\n");
  write("nan.txt", "1 2\nnan 3\n");
  expect_refusals(
      "check scan ",
      {{"--set n=-1", "needs 0 to 2^38"},
       {"--set source=constant --set op=max", "only n and kind can be set"},
       {"--set type=i32 --set initial=0.5", "a value that type=i32 holds"},
       {"--set kind=exclusiv", "did you mean 'exclusive'?"},
       {"--input table.txt --set rows=4", "6 items do not make 4 rows"},
       {"--input table.txt --input offsets=ends.txt", "the last is 5, but there are 6 items"},
       {"--set source=constant --set rows=2", "only n and kind can be set"},
       {"--input table.txt --set op=affine", "needs two columns"},
       {"--input nan.txt --set op=affine", "row 2 is not finite"}});
}

TEST_F(ScanOnGpu, EveryVariantPassesTheQuickSuite) {
  const Finished run = assay("check scan --device cuda --require 'scan/[ldr]*'");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

}  // namespace
}  // namespace assay::test
