// What `assay run` returns can be trusted.
#include "arrays/array.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

struct RunCommand : InFolder {
  template <class T>
  void save(std::int32_t type, const std::vector<T>& values) const {
    const auto* bytes = reinterpret_cast<const std::byte*>(values.data());
    write_array(path("a.npy"),
                {type, {std::ssize(values)}, {bytes, bytes + values.size() * sizeof(T)}});
  }
};

TEST_F(RunCommand, AWrongResultIsNotReturned) {
  write("tiny.txt", "1e-170 1e-170\n1e-170 0\n");
  const std::string input = " --input tiny.txt --set dummy=last";
  const Finished run = assay("run bisection/cpu_lapack_stebz" + input + " --output out.txt");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("cpu_lapack_stebz: wrong"));
  EXPECT_FALSE(exists(path("out.txt")));
  EXPECT_EQ(assay("run bisection" + input).status, 0);
}

TEST_F(RunCommand, SaysSoIfTheReferenceIsTooCostly) {
  write("a.txt", "3\n1\n");
  const Finished run =
      shell(concat("COMPACT_SLOW_REFERENCE=1 ASSAY_PLUGIN_PATH='", tests_folder(),
                   "/plugins' assay run compact/plain_c --input a.txt --timeout 0.5"));
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("the result was not judged"));
  EXPECT_NE(run.out, "");
}

TEST_F(RunCommand, IntegerSumsAreTrueUnlessATypeIsSet) {
  save(ASSAY_I32, std::vector<std::int32_t>(4, 1 << 30));
  EXPECT_EQ(assay("run reduce --input a.npy").out, "4294967296\n");
  EXPECT_THAT(assay("run scan --input a.npy").out, testing::EndsWith("\n4294967296\n"));
  EXPECT_EQ(assay("run reduce --input a.npy --set type=i32").out, "0\n");

  save(ASSAY_I64, std::vector<std::int64_t>{INT64_MAX, 1, -1});
  EXPECT_EQ(assay("run reduce --input a.npy").out, concat(INT64_MAX, "\n"));
  expect_refusals("run ", {{"scan --input a.npy", "item 2 overflows 64 bits"}});
  save(ASSAY_I64, std::vector<std::int64_t>{INT64_MAX, 1});
  expect_refusals("run ", {{"reduce --input a.npy", "row 1 overflows 64 bits"}});
}

TEST_F(RunCommand, ASymmetricTwoByTwoIsReadOnlyIfItHasOneMeaning) {
  write("both.txt", "0 1\n1 0\n");
  expect_refusals("run bisection ", {{"--input both.txt", "is ambiguous; set dummy=none"}});
  const auto least = [&](const std::string& arguments) {
    return std::stod(assay("run bisection --input " + arguments).out);
  };
  EXPECT_NEAR(least("both.txt --set dummy=none"), -1, 1e-14);
  EXPECT_NEAR(least("both.txt --set dummy=last"), -0.6180339887498949, 1e-14);
  write("dense.txt", "2 1\n1 2\n");
  EXPECT_NEAR(least("dense.txt"), 1, 1e-14);
}

TEST_F(RunCommand, ReadsAPipeAndSaysWhatItRead) {
  const Finished run = shell(
      "mkdir t; printf 'v\\n1.5\\n2\\n' | TMPDIR=t assay run reduce --input /dev/stdin; ls t");
  EXPECT_EQ(run.out, "3.5\n");
  EXPECT_EQ(run.err, "assay: /dev/stdin: read 2 x 1 numbers, and skipped the heading on line 1\n");
}

TEST_F(RunCommand, TheRemedyForAnAmbiguousHeaderWorks) {
  write("series.csv", "0\n3.5\n1.5\n");
  write("offsets.csv", "0\n2\n");
  expect_refusals("run reduce --input series.csv ",
                  {{"", "--header yes if"},
                   {"--input offsets=offsets.csv", "--header values=yes if"},
                   {"--header maybe", "needs yes or no"}});
  EXPECT_EQ(assay("run scan --input series.csv --header yes").out, "3.5\n5\n");
  EXPECT_EQ(
      assay("run reduce --input series.csv --input offsets=offsets.csv --header values=yes").out,
      "5\n");
}

}  // namespace
}  // namespace assay::test
