// Reduce through the program: its variants, the user's files and bad input.
#include "support/program.hpp"

namespace assay::test {
namespace {

using Reduce = InFolder;
using ReduceOnGpu = OnGpu;

TEST_F(Reduce, EveryCpuVariantPassesTheQuickSuite) {
  const Finished run =
      assay("check 'reduce/cpu_*' reduce/cpu_eigen --require 'reduce/cpu_s*' --budget 2");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(Reduce, TheJudgeNoticesOneLostNumberAmong1e7) {
  const Finished run = assay("check --set n=1e7 --set values=whole --format csv --plugin " +
                             tests_folder() + "/mutants/reduce/cpu_loses_one.so");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("1 of 1 results are wrong"));
}

TEST_F(Reduce, RunPrintsAResultARow) {
  write("column.txt", "1e16\n1\n-1e16\n0.5\n");
  write("table.txt", "1 2 3\n4 5 6\n");
  write("offsets.txt", "0 1 1 4\n");
  write("complex.txt", "1+2j\n3-1j\n");
  write("large.txt", "9007199254740993\n2\n");
  const std::vector<std::pair<std::string, std::string>> runs{
      {"reduce/cpu_exact --input column.txt", "1.5\n"},
      {"reduce --input column.txt --set type=dd", "1.5 0\n"},
      {"reduce --input column.txt --input offsets=offsets.txt --set op=max", "1e+16\n-inf\n1\n"},
      {"reduce --input table.txt", "6\n15\n"},
      {"reduce --input table.txt --set components=3", "5 7 9\n"},
      {"reduce --input table.txt --set rows=1 --set type=i32", "21\n"},
      {"reduce --input table.txt --set n=2 --set op=min", "1\n3\n5\n"},
      {"reduce --input complex.txt", "4 1\n"},
      {"reduce --input large.txt", "9007199254740995\n"}};
  for (const auto& [arguments, expected] : runs)
    EXPECT_EQ(assay("run " + arguments).out, expected) << arguments;
}

TEST_F(Reduce, BadInputExitsWithTwoAndTheCause) {
  write("v.txt", "1\n2.5\n3\n");
  write("falls.txt", "0 2 1 3\n");
  write("short.txt", "0 2\n");
  expect_refusals("check reduce ",
                  {{"--set components=5", "needs 1 to 4"},
                   {"--set n=-1", "needs 0 to 2^38"},
                   {"--set n=2^30 --set rows=2^30", "at most 2^38 numbers"},
                   {"--set op=summ", "did you mean 'sum'?"},
                   {"--input v.txt --set type=i32", "row 2, column 1 is 2.5"},
                   {"--input v.txt --set rows=2", "3 elements do not make 2 rows"},
                   {"--input v.txt --input offsets=falls.txt", "offset 3 is 1, which is below"},
                   {"--input v.txt --input offsets=short.txt", "the last is 2, but there are 3"},
                   {"--input v.txt --input offsets=v.txt", "offsets: row 2, column 1 is 2.5"}});
}

TEST_F(ReduceOnGpu, EveryVariantPassesTheQuickSuite) {
  const Finished run = assay(
      "check reduce --device cuda reduce/last_block:block_dims=2 --require "
      "reduce/balanced_rows");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

}  // namespace
}  // namespace assay::test
