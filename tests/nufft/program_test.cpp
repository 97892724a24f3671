// Nufft through the program: its variants, its phases, the user's files and bad input.
#include "support/program.hpp"

#include <assay/error.hpp>

#include <sstream>

namespace assay::test {
namespace {

using NufftOnGpu = OnGpu;

class Nufft : public InFolder {
 protected:
  /// Runs a transform, and returns the real and imaginary parts of its result.
  std::vector<double> transform(const std::string& flags) const {
    const Finished run = assay("run nufft/cpu_auto --set tol=1e-9 --set period=1 " + flags);
    EXPECT_EQ(run.status, 0) << run.err;
    std::istringstream text(run.out);
    return {std::istream_iterator<double>(text), {}};
  }

  static auto near(const std::vector<double>& parts) {
    return testing::Pointwise(testing::DoubleNear(1e-7), parts);
  }
};

TEST_F(Nufft, EveryCpuVariantPassesTheQuickSuite) {
  const Finished run = assay(
      "check 'nufft/cpu_*' nufft/cpu_tiled:sigma_percent=125:batch_kib=0 --require nufft/cpu_auto "
      "--require nufft/cpu_serial --budget 2");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(Nufft, TheFftsOfLargeGridsPass) {
  const Finished run = assay(
      "check nufft/cpu_tiled:batch_kib=4096 --set kind=1,2 --set modes=70001,301x150,41x50x33 "
      "--set points=3 --set vectors=3 --set type=f64 --set tol=1e-9 --set sign=-1");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

// One point, a quarter of a period from 0, turns each mode by a further quarter.
TEST_F(Nufft, KindOneFollowsTheSignAndTheOrder) {
  write("x.txt", "0.25\n");
  const std::string flags = "--input x.txt --set modes=4";
  EXPECT_THAT(transform(flags), near({-1, 0, 0, -1, 1, 0, 0, 1}));
  EXPECT_THAT(transform(flags + " --set sign=-1"), near({-1, 0, 0, 1, 1, 0, 0, -1}));
  EXPECT_THAT(transform(flags + " --set order=fft"), near({1, 0, 0, 1, -1, 0, 0, -1}));
}

TEST_F(Nufft, KindTwoReadsWhatKindOneWritesInEveryFormat) {
  write("xy.txt", "x y\n0.25 0.125\n");
  for (const std::string file : {"f.npy", "f.cfl", "f.txt"}) {
    SCOPED_TRACE(file);
    transform("--input xy.txt --set modes=3x2 --output " + file);
    const std::string flags = concat("--input xy.txt --set sign=-1 --input coefficients=", file,
                                     file == "f.txt" ? " --set modes=3x2" : "");
    EXPECT_THAT(transform(flags), testing::Pointwise(testing::DoubleNear(1e-6), {6.0, 0.0}));
  }
}

TEST_F(Nufft, KindThreeTakesAnyPointsAndFrequencies) {
  write("x.txt", "100.5\n101\n");
  write("s.txt", "0.5\n-7\n");
  write("c.txt", "1\n2\n");
  EXPECT_THAT(transform("--input x.txt --input frequencies=s.txt --input strengths=c.txt"),
              near({-2, 1, 1, 0}));
}

TEST_F(Nufft, TheReportSplitsTheTimeAndGivesTheError) {
  const Finished run = assay(
      "bench nufft/cpu_auto --set kind=1,2,3 --set modes=32x32 --set points=500 --set tol=1e-3 "
      "--rounds 1 --cache warm --results r.json");
  EXPECT_THAT(run.out, testing::ContainsRegex("prepare +spread +FFT +correction +interp"));
  std::vector<std::string> orders;
  for (const CaseResult& result : results().cases) {
    const VariantResult& entry = result.entries.at(0);
    EXPECT_THAT(entry.relative_error, testing::AllOf(testing::Gt(5e-5), testing::Lt(1e-3)));
    orders.emplace_back();
    for (const auto& [phase, ms] : entry.phases) {
      orders.back() += phase + " ";
      EXPECT_GT(ms, 0);
    }
  }
  EXPECT_THAT(orders, testing::ElementsAre("spread FFT correction ", "correction FFT interp ",
                                           "spread correction FFT interp "));
}

TEST_F(Nufft, BadInputIsRefusedWithItsCause) {
  write("nan.txt", "1\nnan\n");
  write("far.txt", "-1e6\n1e6\n");
  write("box.txt", "0\n1\n0\n1\n");
  expect_refusals(
      "check nufft/cpu_auto ",
      {{"--set tol=1e-8", "tol=1e-8 is beyond the precision of f32"},
       {"--set tol=1e-16 --set type=f64", "which reaches 1e-15 at best"},
       {"--set modes=2^18", "f32 resolves at most 2^17; use f64"},
       {"--set modes=8192x8192x8192", "the limit is 2^36"},
       {"--set sign=0", "needs 1 or -1"},
       {"--set kind=4", "needs 1, 2 or 3"},
       {"--set kind=3 --set order=fft", "order is for the modes of kinds 1 and 2"},
       {"--set kind=2 --input strengths=far.txt", "kind=2 takes no strengths"},
       {"--input far.txt --set shift=5", "shift is for generated points"},
       {"--input nan.txt", "points: the x coordinate of point 2 is NaN"},
       {"--input frequencies=nan.txt", "frequencies: the x coordinate of point 2 is NaN"},
       {"--input far.txt --input frequencies=far.txt", "the points and frequencies need"},
       {"--input far.txt --input frequencies=far.txt --input bounds=box.txt",
        "does not hold the points"}});
  const Finished large = assay("check nufft/cpu_auto --set modes=4000x4000x4000 --set points=1");
  EXPECT_EQ(large.status, 3);
  EXPECT_THAT(large.out, HasSubstr("not enough memory"));
}

TEST_F(NufftOnGpu, EveryVariantPassesTheQuickSuite) {
  const Finished run = assay(
      "check nufft nufft/tensor_sweep:pruned_cells=0:batch_kib=0 --device cuda --budget 5 "
      "--require 'nufft/*_sweep'");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

}  // namespace
}  // namespace assay::test
