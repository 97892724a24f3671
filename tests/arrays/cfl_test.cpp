#include "arrays/array.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

struct Cfl : InFolder {
  /// Six elements, each one letter eight times.
  Array with_header(const std::string& header, const std::string& name = "a.cfl") const {
    std::string data;
    for (const char letter : std::string("adbecf")) data.append(8, letter);
    write("a.cfl", data);
    write("a.hdr", header);
    return read_array(path(name));
  }
};

TEST_F(Cfl, IsReadByEitherNameOrTheirStemWithTheFirstAxisFastest) {
  for (const char* name : {"a.cfl", "a.hdr", "a"}) {
    const Array array = with_header(
        "# Dimensions\r\n2 3 1 1 1 1 1 1 1 1 1 1 1 1 1 1 \r\n# Command\r\nones 2 2 3\r\n", name);
    EXPECT_EQ(array.type, ASSAY_C64);
    EXPECT_THAT(array.shape, testing::ElementsAre(2, 3));
    std::string letters;
    for (int i = 0; i < 6; ++i) letters += static_cast<char>(array.bytes.at(8 * i));
    EXPECT_EQ(letters, "abcdef");
  }
}

TEST_F(Cfl, TheCoilsStayInAxis3) {
  EXPECT_THAT(with_header("# Dimensions\n1 1 1 2 1 1 1 1 1 1 3 1\n").shape,
              testing::ElementsAre(1, 1, 1, 2, 3));
}

TEST_F(Cfl, IsWrittenAsItIsRead) {
  write_array(path("b.cfl"), with_header("# Dimensions\n2 3\n"));
  EXPECT_EQ(read("b.cfl"), read("a.cfl"));
  EXPECT_EQ(read("b.hdr"), "# Dimensions\n2 3 1 1 1 1 1 1 1 1 1 1 1 1 1 1 \n");
}

TEST_F(Cfl, AMatrixWithShortAxesBetweenIsTransposed) {
  with_header("# Dimensions\n2 1 1 3\n");
  ASSERT_EQ(assay("run transpose --input a --output b.cfl").status, 0);
  EXPECT_THAT(read_array(path("b.cfl")).shape, testing::ElementsAre(3, 2));
  EXPECT_EQ(read("b.cfl").substr(0, 24), "aaaaaaaabbbbbbbbcccccccc");
}

TEST_F(Cfl, EachCoilHasItsOwnGridOfAllTheFrames) {
  // Two frames of one sample, at the centre and one cell along x. Coil c has c + 1, times 10 later.
  const auto save = [&](const std::string& name, const std::string& extents,
                        const std::vector<float>& reals) {
    std::vector<float> pairs(2 * reals.size());
    for (std::size_t i = 0; i < reals.size(); ++i) pairs[2 * i] = reals[i];
    write(name + ".cfl", {reinterpret_cast<const char*>(pairs.data()), 4 * pairs.size()});
    write(name + ".hdr", "# Dimensions\n" + extents + "\n");
  };
  save("traj", "3 1 1 1 1 1 1 1 1 1 2", {0, 0, 0, 4, 0, 0});
  save("coils", "1 1 1 2 1 1 1 1 1 1 2", {1, 2, 10, 20});
  const Finished run = assay(
      "run spread --input traj --input strengths=coils --set grid=16x8 --set period=16 "
      "--set kernel=direct --set width=2 --output grid.cfl");
  ASSERT_EQ(run.status, 0) << run.err;
  const Array grid = read_array(path("grid"));
  ASSERT_THAT(grid.shape, testing::ElementsAre(16, 8, 1, 2));
  const auto cell = [&](int x, int coil) {
    return reinterpret_cast<const float*>(grid.bytes.data())[2 * ((x * 8 + 4) * 2 + coil)];
  };
  EXPECT_THAT((std::vector{cell(8, 0), cell(8, 1), cell(12, 0), cell(12, 1)}),
              testing::ElementsAre(1, 2, 10, 20));
}

TEST_F(Cfl, AWholeNumberThatAFloatWouldChangeIsNotWritten) {
  write("n.txt", "9007199254740993\n");
  expect_refusals("run reduce --input n.txt ",
                  {{"--output b.cfl", "cannot hold 9007199254740993"}});
}

TEST_F(Cfl, RefusesDamageBeforeAllocating) {
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"# Dimensions\n1000000000000 1000000000000\n", "is cut short"},
           {"# Dimensions\n5\n", "stray bytes"},
           {"# Dimensions\n2 x\n", "a.hdr, line 2: 'x' is not the length of an axis"},
           {"# Dimensions\n2 -3\n", "'-3' is not the length"},
           {"# Dimensions\n6\n# Data\nelsewhere.cfl\n", "line 4: the data is in another file"},
           {"2 3\n", "has no line of numbers under"}}) {
    EXPECT_THAT(refusal([&] { with_header(fault.first); }), HasSubstr(fault.second));
  }
}

}  // namespace
}  // namespace assay::test
