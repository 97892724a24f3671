// Transpose through the program: its variants, its judge, the user's files and bad input.
#include "support/program.hpp"
#include "arrays/array.hpp"

#include <cstring>

namespace assay::test {
namespace {

using Transpose = InFolder;
using TransposeOnGpu = OnGpu;

TEST_F(Transpose, EveryCpuVariantPassesTheQuickSuite) {
  const Finished run =
      assay("check 'transpose/cpu_*' --require 'transpose/cpu_[acde]*' --budget 2");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(Transpose, BothJudgesNameOneWrongBit) {
  assay("check --set rows=3,1031 --set cols=1100 --results r.json --plugin " + tests_folder() +
        "/mutants/transpose/cpu_flips_a_bit.so");
  EXPECT_THAT(results().cases.at(0).entries.at(0).reason,
              HasSubstr("1 of 3300 elements are wrong; the first is (1099, 2)"));
  EXPECT_THAT(results().cases.at(1).entries.at(0).reason,
              HasSubstr("1 of 1134100 elements are wrong; the first is (1099, 1030)"));
}

TEST_F(Transpose, RunPrintsTheTransposeInEitherLayoutAndAnyType) {
  write("m.csv", "1,2\n3,4\n5,6\n");
  for (const char* settings : {"", "--set layout=column", "--set type=u8", "--set type=f32"}) {
    EXPECT_EQ(assay(concat("run transpose --input m.csv ", settings)).out, "1 3 5\n2 4 6\n")
        << settings;
  }
}

TEST_F(Transpose, AFileOfThreeAxesIsABatch) {
  const auto batch = [](std::vector<std::int64_t> shape, std::initializer_list<int> values) {
    Array array{ASSAY_U8, std::move(shape), {}};
    for (const int value : values) array.bytes.push_back(static_cast<std::byte>(value));
    return array;
  };
  write_array(path("m.npy"), batch({2, 2, 3}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}));
  write_array(path("wanted.npy"), batch({2, 3, 2}, {1, 4, 2, 5, 3, 6, 7, 10, 8, 11, 9, 12}));
  ASSERT_EQ(assay("run transpose --input m.npy --output t.npy").status, 0);
  EXPECT_EQ(read("t.npy"), read("wanted.npy"));
}

TEST_F(Transpose, TextKeepsWholeNumbersThatF64WouldRound) {
  write("m.txt", "9007199254740993 -1\n");
  EXPECT_EQ(assay("run transpose --input m.txt").out, "9007199254740993\n-1\n");
}

TEST_F(Transpose, NpyKeepsItsTypeAndItsBits) {
  // 1, a signalling NaN, the least subnormal; -0, -2, infinity.
  const std::uint16_t halves[] = {0x3c00, 0x7c01, 0x0001, 0x8000, 0xc000, 0x7c00};
  Array matrix{ASSAY_F16, {2, 3}, std::vector<std::byte>(sizeof halves)};
  std::memcpy(matrix.bytes.data(), halves, sizeof halves);
  write_array(path("m.npy"), matrix);
  EXPECT_EQ(assay("run transpose --input m.npy").out, "1 -0\nnan -2\n5.9604645e-08 inf\n");
  ASSERT_EQ(shell("assay run transpose --input m.npy --output t.npy --set layout=column && "
                  "assay run transpose --input t.npy --output back.npy")
                .status,
            0);
  EXPECT_THAT(read_array(path("t.npy")).shape, testing::ElementsAre(3, 2));
  EXPECT_EQ(read("back.npy"), read("m.npy"));
}

TEST_F(Transpose, BadInputExitsWithTwoAndTheCause) {
  write("m.txt", "1 2.5\n300 4\n");
  write_array(path("cube.npy"), {ASSAY_U8, {2, 2, 2}, std::vector<std::byte>(8)});
  write_array(path("four.npy"), {ASSAY_U8, {2, 2, 2, 2}, std::vector<std::byte>(16)});
  write_array(path("flat.npy"), {ASSAY_U8, {6}, std::vector<std::byte>(6)});
  const std::vector<std::pair<std::string, std::string>> faults{
      {"--set rows=-1", "rows=-1: needs 0 to 2^40"},
      {"--set rows=2^30 --set cols=2^30", "at most 2^40 elements"},
      {"--set layout=colum", "did you mean 'column'?"},
      {"--input m.txt --set type=i32", "row 1, column 2 is 2.5, which type=i32 cannot hold"},
      {"--input m.txt --set rows=3", "the file's matrix is 2 x 2"},
      {"--input four.npy", "4 axes, needs 2, or 3 for a batch"},
      {"--input cube.npy --set batch=3", "the file is a batch of 2"},
      {"--input cube.npy --set layout=column", "a batch from a file is row-major"},
      {"--set batch=2^30", "at most 2^40 elements in all"},
      {"--input flat.npy --set rows=2 --set cols=2", "a flat array of 6 values"}};
  expect_refusals("check transpose ", faults);
}

TEST_F(TransposeOnGpu, EveryVariantPassesTheQuickSuite) {
  const Finished run = assay(
      "check transpose/two_pass transpose/c2r transpose/r2c transpose/skinny "
      "transpose/square_tiles 'transpose/*_resident' "
      "transpose/cublas_geam --require transpose/two_pass --require 'transpose/?2?'");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(TransposeOnGpu, TheJudgeNoticesAnIndexThatWrapsAt32Bits) {
  const Finished run = assay(
      "check --set rows=65536 --set cols=1000,65537 --set type=u8 --results r.json --plugin " +
      tests_folder() + "/mutants/transpose/wraps_at_32_bits.so");
  const VariantResult large = results().cases.at(1).entries.at(0);
  if (large.outcome == Outcome::not_run) GTEST_SKIP() << run.out;
  EXPECT_EQ(results().cases.at(0).entries.at(0).outcome, Outcome::passed);
  EXPECT_EQ(large.outcome, Outcome::wrong);
}

}  // namespace
}  // namespace assay::test
