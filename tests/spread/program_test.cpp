// Spread through the program: its variants, the user's files and bad input.
#include "support/program.hpp"
#include "arrays/array.hpp"
#include "base/text.hpp"

namespace assay::test {
namespace {

using Spread = InFolder;
using SpreadOnGpu = OnGpu;

TEST_F(Spread, EveryCpuVariantPassesTheQuickSuite) {
  const Finished run = assay(
      "check 'spread/cpu_*' spread/cpu_tiled:vector_bits=128,256 --require spread/cpu_tiled "
      "--require spread/cpu_serial --budget 2");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

// On a long f32 axis, rounding can move a point across the peak of a weight.
TEST_F(Spread, TheBoundCoversAWeightThatTurnsWithinRoundingOfAPoint) {
  const Finished run = assay(
      "check spread/cpu_serial --set grid=30000,262144 --set points=3000 --set type=f32 "
      "--set width=2,3,4 --set kernel=polynomial,direct,random --set distribution=nodes,uniform");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(Spread, AFalseClaimOfDeterminismIsWrong) {
  const Finished run = assay("check --format csv --set grid=64 --set points=1000 --plugin " +
                             tests_folder() + "/mutants/spread/cpu_false_claim.so");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("claims to be deterministic"));
}

TEST_F(Spread, RunPrintsTheGridARowALine) {
  write("points.txt", "x y\n-0.125 0.375\n");
  write("strengths.txt", "2 -1\n");
  write("kernel.txt", "1 10\n");
  const Finished run = assay(
      "run spread --input points.txt --input strengths=strengths.txt --input kernel=kernel.txt "
      "--set grid=4x4 --set period=1");
  EXPECT_EQ(run.out,
            "0 0 20 -10 200 -100 0 0\n"
            "0 0 0 0 0 0 0 0\n"
            "0 0 0 0 0 0 0 0\n"
            "0 0 2 -1 20 -10 0 0\n")
      << run.err;
}

TEST_F(Spread, PointsGiveOneGridInAnyLayoutAndAnyPeriod) {
  const auto grid = [&](const std::string& points) {
    write("p.txt", points);
    return assay("run spread/cpu_serial --input p.txt --set grid=16x16 --set period=1").out;
  };
  const std::string rows = grid("0.125 0.25\n-0.375 0.0625\n0 0.4375\n0.3125 0\n");
  EXPECT_EQ(split(rows, '\n').size(), 17);
  EXPECT_EQ(grid("0.125 -0.375 0 0.3125\n0.25 0.0625 0.4375 0\n"), rows);
  EXPECT_EQ(grid("0.125+0.25j\n-0.375+0.0625j\n0+0.4375j\n0.3125+0j\n"), rows);
  EXPECT_EQ(grid("1000000.125 0.25\n-0.375 3.0625\n1e300 0.4375\n0.3125 -7\n"), rows);
}

TEST_F(Spread, EachVectorGetsTheGridThatItGivesAlone) {
  write("p.txt", "0.5\n-1.25\n3\n");
  const auto grids = [&](const std::string& strengths, const std::string& more = "") {
    write("s.txt", strengths);
    const std::string out = assay(
                                "run spread/cpu_serial --input p.txt --input strengths=s.txt "
                                "--set grid=16 " +
                                more)
                                .out;
    return words(out);
  };
  std::vector<std::string> both = grids("1+2j\n3+4j\n5+6j\n");
  ASSERT_EQ(both.size(), 2 * 16);
  for (const std::string& word : grids("7+0j\n8+0j\n9+0j\n")) both.push_back(word);
  EXPECT_EQ(grids("1+2j 3+4j 5+6j\n7+0j 8+0j 9+0j\n"), both);
  EXPECT_EQ(grids("1+2j 7+0j\n3+4j 8+0j\n5+6j 9+0j\n"), both);
  EXPECT_EQ(grids("1 2 7 0\n3 4 8 0\n5 6 9 0\n", "--set vectors=2"), both);
}

TEST_F(Spread, ACaseThatDiffersOnlyByADefaultHasAName) {
  const Finished run =
      assay("bench spread/cpu_serial --set grid=16 --set points=9 --set vectors=1,2");
  EXPECT_THAT(run.out, testing::ContainsRegex("defaults +spread/cpu_serial"));
}

TEST_F(Spread, FinufftAgreesWithTheReference) {
  if (assay("list spread/cpu_finufft").status != 0) GTEST_SKIP() << "FINUFFT is not installed";
  const Finished run = assay("check spread/cpu_finufft");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("Checked by the weaker bound"));
}

TEST_F(Spread, RunWritesNpyInTheFilesTypeOrTheOneAskedFor) {
  write("p.txt", "0.1 0.2 0.3\n");
  ASSERT_EQ(assay("run spread --input p.txt --set grid=16x18x20 --output g.npy").status, 0);
  EXPECT_EQ(read_array(path("g.npy")).type, ASSAY_C128);
  EXPECT_THAT(read_array(path("g.npy")).shape, testing::ElementsAre(20, 18, 16));
  ASSERT_EQ(
      assay("run spread --input p.txt --set grid=16x18x20 --set type=f32 --output g.npy").status,
      0);
  EXPECT_EQ(read_array(path("g.npy")).type, ASSAY_C64);
}

TEST_F(Spread, BadInputExitsWithTwoAndTheCause) {
  write("nan.txt", "0.1 0.2\n0.3 nan\n");
  write("two.txt", "0.1 0.2\n0.3 0.4\n");
  write("three.txt", "1\n2\n3\n");
  const std::vector<std::pair<std::string, std::string>> faults{
      {"--input nan.txt", "nan.txt: points: the y coordinate of point 2 is NaN"},
      {"--input two.txt --input strengths=three.txt", "2 points but 3 strengths"},
      {"--input two.txt --input strengths=three.txt --set vectors=3", "each point needs 3"},
      {"--set vectors=0", "needs 1 to 65536"},
      {"--set vectors=1024 --set points=2^31", "over 2^40 strengths"},
      {"--input two.txt --input strength=three.txt", "did you mean 'strengths'?"},
      {"--input two.txt --set grid=32x32x32", "a column for each axis of the 3D grid"},
      {"--input missing.txt", "cannot read missing.txt: No such file"},
      {"--set grid=64x13", "the y axis has 13 cells, and a kernel of width 7 needs at least 14"},
      {"--set grid=2^19", "f32 coordinates are too coarse"},
      {"--set grid=64x", "needs 1 to 3 positive whole numbers"},
      {"--set grid=2^30x2^30 --set type=f64", "at most 2^40 cells"},
      {"--set tol=1e-16", "17 cells wide"},
      {"--set width=17", "needs 2 to 16"},
      {"--set tol=1e-3 --set width=4", "not both"},
      {"--set points=-1", "needs 0 to 2^40"},
      {"--set points=1.5", "needs a whole number"},
      {"--set tolerance=1e-3", "did you mean 'tol'?"},
      {"--set distribution=clustre", "did you mean 'cluster'?"}};
  expect_refusals("check spread ", faults);
}

TEST_F(Spread, ACaseTooLargeIsNotRunWithTheBytesNeededAndFree) {
  const Finished run = assay("check spread/cpu_serial --set points=1e12 --format csv");
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, testing::ContainsRegex(
                           "not run.*needs 2000[0-9]{10} bytes.* and [0-9]+ .* are free"));
}

TEST_F(Spread, DecideGivesABlockGatherVerdictOnTheCpu) {
  const Finished run = assay(
      "decide spread/cpu_block_gather --against spread/cpu_tiled --set grid=32x32x32 --set "
      "points=2000 --cache warm --rounds 8 --within width=2..4 --budget 0.5");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, testing::StartsWith("KEEP spread/cpu_block_gather"));
  EXPECT_THAT(run.out, HasSubstr("for determinism"));
}

TEST_F(SpreadOnGpu, EveryVariantPassesTheQuickSuite) {
  const Finished run = assay(
      "check spread --device cuda --require 'spread/*_sweep' --require 'spread/global_*' --require "
      "spread/shared_tile --require spread/output_driven");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(SpreadOnGpu, TheTensorSweepsPassOnThePathsOfLargeCases) {
  const Finished run = assay(
      "check --budget 5 spread/tensor_sweep:unsorted_kib=0:windows=1,2 "
      "spread/reproducible_sweep:windows=1,2 spread/tensor_sweep:unsorted_points=2^40 "
      "spread/tensor_sweep:unsorted_kib=0:cached_kib=0:chunk_points=9000 "
      "spread/reproducible_sweep:cached_kib=0:chunk_points=9000 --require 'spread/*_sweep'");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

// A cell's bound is least where it gets one term, of a kernel that does not depend on the position.
TEST_F(SpreadOnGpu, TheTensorSweepsRoundALoneTermWithinItsBound) {
  write("kernel.txt",
        "0.503 0.257 0.131 0.509 0.263 0.127 0.521 0.251 0.137 0.517 0.269 0.129 0.507 0.253 0.133 "
        "0.513\n");
  const Finished run = assay(
      "check spread/tensor_sweep:unsorted_kib=0 spread/reproducible_sweep --input "
      "kernel=kernel.txt --set grid=4096x4096,256x256x256 --set points=5000 --set type=f32");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(SpreadOnGpu, CufinufftAgreesToRoundingWithTheDirectKernel) {
  if (assay("list spread/cufinufft").status != 0) GTEST_SKIP() << "cuFINUFFT is not installed";
  const Finished run = assay(
      "check spread/cufinufft:method=1,2 --require spread/cufinufft --set grid=999,70x50,40x32x24 "
      "--set points=1e4 --set type=f64 --set kernel=direct --set width=2,3,4,7,10");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(SpreadOnGpu, BlockGatherIsRightWithFullCornersPastItsOldLimit) {
  const Finished run = assay(
      "check spread/block_gather --set grid=512x512x512 --set points=1e8 --set width=2 --set "
      "distribution=corners");
  if (run.status == 3) GTEST_SKIP() << run.out;
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(SpreadOnGpu, TheJudgeNoticesOneLostPointAmong1e8) {
  const Finished run =
      assay("check spread/loses_a_point:point=0,54321098,99999999 --plugin " + tests_folder() +
            "/mutants/spread/loses_a_point.so --set grid=512x512x512 --set points=1e8 --set "
            "width=2,7 --results r.json");
  if (run.status == 3) GTEST_SKIP() << run.out;
  ASSERT_EQ(results().cases.size(), 2);
  for (const CaseResult& result : results().cases) {
    for (const VariantResult& entry : result.entries) {
      EXPECT_EQ(entry.outcome, Outcome::wrong);
      EXPECT_LE(std::stoi(entry.reason), 8 * 8 * 8)
          << "more cells than one point reaches are wrong";
    }
  }
}

}  // namespace
}  // namespace assay::test
