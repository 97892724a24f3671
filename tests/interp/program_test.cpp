// Interp through the program: its variants, the user's files and bad input.
#include "support/program.hpp"

#include <assay/error.hpp>

namespace assay::test {
namespace {

using Interp = InFolder;
using InterpOnGpu = OnGpu;

TEST_F(Interp, EveryCpuVariantPassesTheQuickSuite) {
  const Finished run = assay(
      "check 'interp/cpu_*' interp/cpu_sorted:vector_bits=128,256 --require interp/cpu_sorted "
      "--require interp/cpu_serial --budget 2");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

// The point is at (1.5, 3.5) in a grid of 4 x 4 cells. Its weights are 1 and 10 along each axis.
TEST_F(Interp, RunWeighsTheCellsRoundAPointAndWrapsAtTheBoundary) {
  write("points.txt", "x y\n-0.125 0.375\n");
  write("kernel.txt", "1 10\n");
  write("grid.txt", "9 1 2 9\n9 9 9 9\n9 9 9 9\n9 3 4 9\n");
  const Finished run = assay(
      "run interp --input points.txt --input values=grid.txt --input kernel=kernel.txt "
      "--set grid=4x4 --set period=1");
  EXPECT_EQ(run.out, "253 0\n") << run.err;
}

TEST_F(Interp, ReadsAGridInEveryFormatThatSpreadWrites) {
  write("points.txt", "x y\n-0.125 0.375\n0.25 0\n0 0\n0.125 -0.25\n");
  write("kernel.txt", "1 10\n");
  const std::string common = " --input points.txt --input kernel=kernel.txt --set period=1";
  for (const std::string vectors : {"", " --set vectors=2"}) {
    const std::string sizes = " --set grid=8x4" + vectors;
    std::string first;
    for (const std::string file : {"grid.npy", "grid.cfl", "grid.txt"}) {
      SCOPED_TRACE(file + vectors);
      ASSERT_EQ(assay(concat("run spread --output ", file, common, sizes)).status, 0);
      const Finished run = assay(
          concat("run interp --input values=", file, common, file == "grid.txt" ? sizes : ""));
      ASSERT_EQ(run.status, 0) << run.err;
      if (first.empty()) first = run.out;
      EXPECT_EQ(run.out, first);
    }
    EXPECT_THAT(first, testing::StartsWith("10"));
  }
}

TEST_F(Interp, AGridThatIsAmbiguousOrDoesNotFitIsRefused) {
  write("grid.txt", "1 2 3 4 5 6\n1 2 3 4 5 6\n1 2 3 4 5 6\n1 2 3 4 5 6\n");
  write("nan.txt", "1 2 nan 4\n");
  for (const auto& [flags, message] :
       {std::pair("values=grid.txt", "or their real and imaginary parts; set grid"),
        std::pair("values=grid.txt --set grid=4x6", "in rows of 6, needs 24 cells in rows of 4"),
        std::pair("values=grid.txt --set grid=6x5", "needs 30 cells"),
        std::pair("values=grid.txt --set grid=6x4 --set values=tiny", "a file was given"),
        std::pair("values=nan.txt --set grid=4", "cell 3 (counting from 1) needs a magnitude")}) {
    const Finished run = assay(concat("run interp --set width=2 --set points=1 --input ", flags));
    EXPECT_EQ(run.status, 2) << flags;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

TEST_F(InterpOnGpu, EveryVariantPassesTheQuickSuite) {
  const Finished run = assay(
      "check interp --device cuda --budget 5 --require interp/line_sweep --require "
      "'interp/global_*' "
      "--require interp/shared_tile");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(InterpOnGpu, TheSweepsPassOnThePathsOfLargeCases) {
  const Finished run = assay(
      "check --budget 5 interp/tensor_sweep:windows=1,2 "
      "interp/tensor_sweep:cached_kib=0:chunk_points=9000 "
      "interp/line_sweep:cached_kib=0:chunk_points=9000 --require interp/line_sweep");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

}  // namespace
}  // namespace assay::test
