#include "arrays/array.hpp"
#include "support/program.hpp"

#include <assay/problem.hpp>

#include <cmath>

namespace assay::test {
namespace {

std::vector<double> reals(const Array& array) {
  const auto* first = reinterpret_cast<const double*>(array.bytes.data());
  return {first, first + array.bytes.size() / sizeof(double)};
}

using TextTable = InFolder;

TEST_F(TextTable, ReadsAsTheCleanFileHoweverItWasSaved) {
  using namespace std::string_literals;
  const std::vector<std::string> forms{
      "1.5 -2\n0.25 1e-5\n",
      "1.5\t-2\r\n0.25\t1e-5",
      "1.5,-2\r0.25,1e-5\r",
      "\ufeff1.5, -2\n\n0.25, 1e-5\n,\n",
      "1,5;-2\n0,25;1,0E-05\n;;\n",
      "1,5 -2\n0,25 1,0e-5\n",
      "\"1,5\",\"-2\"\n\"0,25\",\"1e-5\"\n",
      "Radial trajectory, run 7, of 2024\n\nkx,ky\n1.5,-2,\n0.25,1e-5,\n",
      "# x y\n  +1.5   -2.   # first\n% MATLAB\n.25 1D-5\n",
      ",x,y\n0,1.5,-2\n1,0.25,1e-5\n",
      ",0,1\n0,1.5,-2\n1,0.25,1e-5\n",
      "\tx\ty\n0\t1.5\t-2\n1\t0.25\t1e-5\n",
      "\t0\t1\n0\t1.5\t-2\n1\t0.25\t1e-5\n",
      "\t1.5\t\t-2\t\n\t0.25\t\t1e-5\t\n",
      "1.5 -2\n0.25\t1e-5\n",
      "x     y\n----- -----\n1.5   -2\n0.25  1e-5\n",
      "id;x;y\n1;1.5;-2\n2;0.25;1e-5\n",
      "1.5 \u22122\n0.25 1.0-005\n",
      "\xff\xfe"
      "1\0.\0"
      "5\0 \0-\0"
      "2\0\n\0.\0"
      "2\0"
      "5\0 \0"
      "1\0e\0-\0"
      "5\0"s};
  for (const std::string& form : forms) {
    SCOPED_TRACE(form);
    const Array array = read_array(write("table", form));
    EXPECT_THAT(array.shape, testing::ElementsAre(2, 2));
    EXPECT_THAT(reals(array), testing::ElementsAre(1.5, -2, 0.25, 1e-5));
  }
}

TEST_F(TextTable, RefusesWhatItCannotReadWithLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"1 2\n3\n", "line 2: has 1 value, but line 1 has 2"},
      {"1 2\n3 x\n", "line 2: 'x' is not a number"},
      {"1.O 2\n3 4\n", "line 1: '1.O' is not a number"},
      {"NA\n3\n", "line 1: 'NA' is not a number"},
      {"1.0 2\n#N/A 4\n", "line 2: '#N/A' is not a number"},
      {"1.0,2,3\n4.0,,6\n", "line 2: a value is missing"},
      {"v\n3.5\n\"\"\n2.5\n", "line 3: a value is missing"},
      {"v\n\"\"\n3.5\n2.5\n", "line 2: a value is missing"},
      {"x,y\n,\n1.5,2\n", "line 2: a value is missing"},
      {"x,y\n1.5,2\n,\n7.5,8\n", "line 3: a value is missing"},
      {"1.5\t2\n\t\n7.5\t8\n", "line 2: a value is missing"},
      {"1.5\t\t2\n7.5\t8\t\n\t3\t4\n", "a value is missing"},
      {"x,y\n1.5,\n2.5,\n", "line 2: a value is missing in column 2"},
      {",1.5\n2.5,\n", "a value is missing"},
      {"1.5,2\n2.5,\n", "line 2: a value is missing"},
      {"count\n\"1,234\"\n987\n\"12,500\"\n", "line 2: in '1,234' the mark could be decimal"},
      {"1.234;987\n12.500;3\n", "in '1.234' the mark could be"},
      {"1\u00a0234\n12\u00a0500\n", "no row of numbers"},
      {"******\n1.50\n", "line 1: '******' is not a number"},
      {"x y\n1 0.5 2\n2 0.25 3\n", "the first column has no name"},
      {"1,5\n2,25\n", "two whole numbers, or one with a decimal comma"},
      {"1.234;2\n1,5;3\n", "one decimal mark"},
      {"0,1\n0.5,0.25\n", "the columns' numbers"},
      {"id x\n4 0.5\n9 0.25\n", "seems to be an index"},
      {"x label\n0.5 left\n", "no row of numbers alone: its last line, 2, has 'left'"},
      {"3\n1 0.5 2\n2 0.5 0\n", "line 1: says that 3 rows follow, but there are 2"},
      {"value\n\uff11\uff0e\uff15\n2\n", "line 2: "},
      {"# nothing\n", "is empty"},
      {"ky,kx\n0.5,0.25\n", "not in the order x, y, z"},
      {std::string("1 2\0", 4), "not a text file"},
      {"PK\x03\x04..", "damaged zip archive"}};
  for (const auto& fault : faults) {
    EXPECT_THAT(refusal([&] { read_array(write("table", fault.first)); }), HasSubstr(fault.second));
  }
}

TEST_F(TextTable, ReadsComplexNumbersAsNumPyAndFortranWriteThem) {
  const Array array = read_array(write("table", "3\n (1.0e+00-2.5e-01j)\n2j\n"));
  EXPECT_EQ(array.type, ASSAY_C128);
  EXPECT_THAT(reals(array), testing::ElementsAre(3, 0, 1, -0.25, 0, 2));
  for (const char* text : {" (1.5,-2.0) (3.0,4D0)\n", "(  1.5, -2.0),(  3.0,  4.0)\n"})
    EXPECT_THAT(reals(read_array(write("table", text))), testing::ElementsAre(1.5, -2, 3, 4));
}

TEST_F(TextTable, KeepsNumbersOutOfRangeForTheOperationToRefuse) {
  EXPECT_THAT(reals(read_array(write("table", "1e999 -1e999 1e-999 nan\n"))),
              testing::ElementsAre(HUGE_VAL, -HUGE_VAL, 0, testing::IsNan()));
}

TEST_F(TextTable, WritesDigitsEnoughToRoundTrip) {
  const Array array = read_array(write("in", "0.1 0.30000000000000004\n-1e-300 3\n"));
  write_array(path("out.csv"), array);
  EXPECT_EQ(read("out.csv"), "0.1,0.30000000000000004\n-1e-300,3\n");
}

TEST_F(TextTable, WritesTheSeparatorThatTheNameAsksFor) {
  write_array(path("out.tsv"), read_array(write("in", "1 2\n")));
  EXPECT_EQ(read("out.tsv"), "1\t2\n");
}

TEST_F(TextTable, TheUserSaysWhetherNumberedColumnsAreAHeader) {
  for (const auto& [name, text] : {std::pair{"whole.csv", "0,1\n2,1\n2,0\n"},
                                   {"series.csv", "0\n3\n1\n"},
                                   {"series.txt", "0\n3.5\n1.5\n"},
                                   {"tabs.txt", "0\t1\n2\t1\n2\t0\n"}}) {
    const auto rows = [&, file = write(name, text)](const char* header) {
      return read_array(file, {.text_form = ASSAY_TEXT_IS_MATRIX, .header = header}).shape[0];
    };
    EXPECT_THAT(refusal([&] { rows(""); }), HasSubstr("--header no if it is data")) << name;
    EXPECT_EQ(rows("no"), 3);
    EXPECT_EQ(rows("yes"), 2);
  }
  EXPECT_EQ(read_array(write("range.txt", "0 1\n2 3\n")).shape[0], 2);
  EXPECT_EQ(
      read_array(write("offsets.csv", "0\n2\n"), {.text_form = ASSAY_TEXT_STARTS_AT_ZERO}).shape[0],
      2);
}

TEST_F(TextTable, ABlankLineIsACellOnlyInACsvFileOfOneColumn) {
  EXPECT_THAT(refusal([&] { read_array(write("a.csv", "1.5\n\n2.5\n")); }),
              HasSubstr("line 2: a value is missing"));
  EXPECT_THAT(reals(read_array(write("a.csv", "1.5\r\r\n2.5\r\r\n\n\"\"\n"))),
              testing::ElementsAre(1.5, 2.5));
  EXPECT_THAT(reals(read_array(write("a.txt", "1.5\n\n2.5\n"))), testing::ElementsAre(1.5, 2.5));
}

TEST_F(TextTable, AnEmptyRowUnderATitleIsSkipped) {
  for (const char* text : {"Title,\n,\nx,y\n1.5,2\n", "Title,\n,\n1.5,2\n", "x,y\n\n1.5,2\n"})
    EXPECT_THAT(reals(read_array(write("a.csv", text))), testing::ElementsAre(1.5, 2)) << text;
}

TEST_F(TextTable, SaysWhatItReadAndWhatItSkipped) {
  EXPECT_EQ(read_array(write("a", "Run 7\n;x;y\n0;0,5;1\n")).note,
            "read 1 x 2 numbers with decimal commas, and skipped the heading on lines 1 to 2 and "
            "the index in column 1");
}

TEST_F(TextTable, WholeNumbersWhoseSumADoubleWouldRoundStayWhole) {
  EXPECT_EQ(read_array(write("a", "9007199254740992\n1\n")).type, ASSAY_I64);
  EXPECT_EQ(read_array(write("a", "7\n1\n")).type, ASSAY_F64);
}

TEST_F(TextTable, AHugeBinaryFileIsRefusedFromItsStart) {
  std::filesystem::resize_file(write("a", "1 2"), 3LL << 30);
  const Finished run = shell("ulimit -t 2; assay run reduce --input a");
  EXPECT_THAT(run.err, HasSubstr("a is not a text file"));
}

}  // namespace
}  // namespace assay::test
