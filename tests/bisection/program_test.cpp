// Bisection through the program: its variants, the user's files and bad input.
#include "support/program.hpp"
#include "arrays/array.hpp"
#include "base/text.hpp"

#include <cmath>
#include <cstdlib>

namespace assay::test {
namespace {

using Words = std::vector<std::string>;
using testing::DoubleNear;
using testing::Pointwise;

const Words on_cpu{"bisection/cpu_serial",
                   "bisection/cpu_simd",
                   "bisection/cpu_simd:vector_bits=128",
                   "bisection/cpu_simd:vector_bits=256",
                   "bisection/cpu_divide",
                   "bisection/cpu_divide_or_fit"};
const Words on_gpu{"bisection/root_fit",     "bisection/per_index",
                   "bisection/multisection", "bisection/interval_compaction",
                   "bisection/lane_secant",  "bisection/divide",
                   "bisection/divide_or_fit"};

/// For the CPU's variants, and for the GPU's.
class Bisection : public InFolder, public testing::WithParamInterface<bool> {
 protected:
  void SetUp() override {
    if (GetParam() && !has_gpu()) GTEST_SKIP() << "there is no GPU here";
  }

  static const Words& variants() { return GetParam() ? on_gpu : on_cpu; }
  static Words variants_for_tiny_matrices() {
    Words names = variants();
    if (GetParam()) names.emplace_back("bisection/thread_secant");
    return names;
  }

  void expect_to_pass(const Words& names, const std::string& arguments) const {
    const Finished run =
        assay(concat("check ", join(names, " "), " --require bisection ", arguments));
    EXPECT_EQ(run.status, 0) << arguments << run.out << run.err;
  }
};

std::vector<double> numbers(const std::string& text) {
  std::vector<double> values;
  for (const std::string& word : words(text)) values.push_back(std::strtod(word.c_str(), nullptr));
  return values;
}

INSTANTIATE_TEST_SUITE_P(, Bisection, testing::Bool(),
                         [](const auto& test) { return test.param ? "OnGpu" : "OnCpu"; });

TEST_P(Bisection, OurVariantsPassTheQuickSuite) { expect_to_pass(variants(), "--budget 2"); }

TEST_P(Bisection, OurVariantsPassOnBatchesOfTinyMatrices) {
  expect_to_pass(variants_for_tiny_matrices(),
                 "--set n=3,8,16 --set batch=33 --set matrix=random,graded");
}

TEST_P(Bisection, ALargeMatrixIsDividedOrHandedOverToTheSearch) {
  if (GetParam()) {
    expect_to_pass(
        {"bisection/divide_or_fit"},
        "--set n=9001 --set batch=6 --set matrix=random,clement,patterned --set tol=0,1e-300");
  }
  // The first matrix deflates. The second, at another scale, has a period too long to be noticed
  // before dividing begins.
  constexpr int n = 14'200;
  std::string diagonals;
  std::string offdiagonals;
  for (int i = 0; i < 2 * n; ++i) {
    const char* const end = i % n == n - 1 ? "\n" : " ";
    diagonals += concat(i < n ? std::sin(1.0 * i * i) : 4e199 * std::abs(i % 41 - 20), end);
    offdiagonals += concat(i % n == n - 1 ? "" : i < n ? "0.2" : "1e200", end);
  }
  write("d.txt", diagonals);
  write("e.txt", offdiagonals);
  // A whole check of such a case takes minutes on a CPU, and `run` judges its one result.
  const Finished run = assay(
      concat("run bisection/", GetParam() ? "" : "cpu_",
             "divide_or_fit --input diagonal=d.txt --input offdiagonal=e.txt --output values.npy"));
  EXPECT_EQ(run.status, 0) << run.err;
}

// The largest root of the last merge is far from its poles, and sums a thousand like terms.
TEST_P(Bisection, OneStrongCouplingInTheMiddleCostsNoAccuracy) {
  constexpr int n = 1024;
  std::string diagonals;
  std::string offdiagonals;
  for (int matrix = 0; matrix < 12; ++matrix) {
    for (int i = 0; i < n; ++i) diagonals += i + 1 < n ? "0 " : "0\n";
    for (int i = 1; i < n; ++i)
      offdiagonals += concat(i == n / 2 ? 1 + matrix / 4.0 : 0.01, i + 1 < n ? " " : "\n");
  }
  write("d.txt", diagonals);
  write("e.txt", offdiagonals);
  const Finished run =
      assay(concat("run bisection/", GetParam() ? "" : "cpu_",
                   "divide --input diagonal=d.txt --input offdiagonal=e.txt --output values.npy"));
  EXPECT_EQ(run.status, 0) << run.err;
}

TEST_P(Bisection, RangesHaveLapacksEnds) {
  write("m.txt", "3 0\n1 0\n2 0\n2 0\n4 0\n");
  for (const std::string& variant : variants_for_tiny_matrices()) {
    for (const char* range : {"value=1:3", "index=2:4"}) {
      EXPECT_THAT(numbers(assay(concat("run ", variant, " --input m.txt --set ", range)).out),
                  Pointwise(DoubleNear(1e-14), {2, 2, 3}))
          << variant << " " << range;
    }
  }
}

TEST_P(Bisection, ASmallToleranceResolvesTheSmallEigenvaluesOfAGradedMatrix) {
  write("m.txt", "1 3e-11\n1e-20 3e-31\n1e-40 0\n");
  for (const std::string& variant : variants_for_tiny_matrices()) {
    // The values are the pivots 1, 1e-20 - 9e-22 and 1e-40 - 9e-62 / 9.1e-21, to 20 digits.
    EXPECT_THAT(numbers(assay(concat("run ", variant, " --input m.txt --set tol=1e-300")).out),
                testing::ElementsAre(DoubleNear(1e-40 - 9e-62 / 9.1e-21, 1e-55),
                                     DoubleNear(9.1e-21, 1e-35), DoubleNear(1, 1e-15)))
        << variant;
  }
}

TEST_P(Bisection, OurVariantsPassThePublicMatricesAndMatchTheirEigenvalues) {
  const char* folder = std::getenv("ASSAY_TEST_DATA");
  if (folder == nullptr) GTEST_SKIP() << "ASSAY_TEST_DATA is not set";
  const auto expect_match = [&](const std::string& inputs, const std::filesystem::path& file,
                                int skipped, double share) {
    // The first variant is slow on the CPU, so it only runs once, below, and is judged there.
    expect_to_pass({variants().begin() + (GetParam() ? 0 : 1), variants().end()},
                   inputs + " --set type=f32,f64");
    const Array stated = read_array(file);
    const auto* first = reinterpret_cast<const double*>(stated.bytes.data());
    const std::vector expected(first + skipped, first + stated.bytes.size() / sizeof(double));
    // norm1 is at most three times the largest eigenvalue.
    const double bound = share * 3 * std::max(-expected.front(), expected.back());
    EXPECT_THAT(numbers(assay(concat("run ", variants()[0], " ", inputs)).out),
                Pointwise(DoubleNear(bound), expected))
        << file;
  };

  const std::filesystem::path data = std::filesystem::absolute(folder);
  int matrices = 0;
  for (std::filesystem::path file : std::filesystem::directory_iterator(data / "stcollection")) {
    if (file.extension() != ".dat") continue;
    const std::string inputs = "--input " + shell_quoted(file.string());
    expect_match(inputs, file.replace_extension(".eig"), 1, (32 + 8) * 0x1p-52);
    ++matrices;
  }
  EXPECT_GT(matrices, 0);
  const std::string sample = shell_quoted((data / "cuda-sample").string());
  expect_match(concat("--input diagonal=", sample, "/diagonal.dat --input offdiagonal=", sample,
                      "/superdiagonal.dat"),
               data / "cuda-sample/reference.dat", 0, 1e-5);
}

using BisectionFiles = InFolder;

TEST_F(BisectionFiles, EveryFormGivesTheSameEigenvalues) {
  write("d.txt", "1 3 1\n");
  const std::string two = "--input diagonal=d.txt --input offdiagonal=";
  const std::vector<std::pair<std::string, std::string>> forms{
      {"--input ", "1 1\n3 2\n1 0\n"},
      {"--input ", "d,e\n1,0\n3,1\n1,2\n"},
      {"--input ", "1,1\n3,2\n1,\n"},
      {"--input ", "   3\n 1 1.0D+00 1.0\n 2 3.0D+00 2.0\n 3 1.0D+00 0.0\n"},
      {"--input ", "1 1 0\n1 3 2\n0 2 1\n"},
      {"--input ", "1 3 1\n1 2 0\n"},
      {two, "1\n2\n"},
      {two, "0 1 2\n"},
      {two, "1 2 0\n"},
      {"--set dummy=last " + two, "1 2 7\n"}};
  for (const auto& [flags, text] : forms) {
    write("m.txt", text);
    const Finished run = assay(concat("run bisection ", flags, "m.txt"));
    EXPECT_THAT(numbers(run.out),
                Pointwise(DoubleNear(1e-14), {2 - std::sqrt(6), 1.0, 2 + std::sqrt(6)}))
        << text << run.err;
  }
}

TEST_F(BisectionFiles, TwoTablesAreABatch) {
  write("d.txt", "2 2\n0 0\n");
  write("e.txt", "1\n5\n");
  const Finished run = assay(
      "run bisection --input diagonal=d.txt --input offdiagonal=e.txt --set value=0:4 --output "
      "w.npy");
  EXPECT_THAT(read_array(path("w.npy")).shape, testing::ElementsAre(2, 2)) << run.err;
  EXPECT_THAT(numbers(assay("run bisection --input diagonal=d.txt --input offdiagonal=e.txt").out),
              Pointwise(DoubleNear(1e-14), {1, 3, -5, 5}));
}

TEST_F(BisectionFiles, BadInputExitsWithTwoAndTheCause) {
  write("nan.txt", "1 1\n2 nan\n3 0\n");
  write("huge.txt", "1 1\n1e300 0\n");
  write("both.txt", "1 0\n2 5\n3 0\n");
  write("neither.txt", "1 4\n2 5\n3 6\n");
  write("full.txt", "5 1 7\n1 5 1\n7 1 5\n");
  write("one.txt", "1\n");
  write("four.txt", "1 2 3 4\n");
  const std::vector<std::pair<std::string, std::string>> faults{
      {"--input nan.txt", "the off-diagonal entry of row 2 is NaN"},
      {"--input huge.txt --set type=f32", "the diagonal entry of row 2 is too large for f32"},
      {"--input both.txt", "it is ambiguous which is the dummy"},
      {"--input neither.txt", "neither end is a dummy 0"},
      {"--input full.txt", "row 3, column 1 is 7"},
      {"--input diagonal=four.txt --input offdiagonal=one.txt",
       "4 diagonal entries and 1 off-diagonal"},
      {"--input diagonal=four.txt", "or both --input diagonal=FILE and"},
      {"--set n=1000001", "needs 1 to 1e6"},
      {"--set n=1e6 --set batch=1000", "at most 2^28"},
      {"--set n=5 --set index=0:3", "1 <= first <= last <= n, which is 5"},
      {"--set index=3", "needs two numbers"},
      {"--set value=2:1", "a lower end below the upper one"},
      {"--set index=1:2 --set value=1:2", "not both"},
      {"--set tol=-1", "needs 0, for full accuracy, or more"},
      {"--set matrix=wilkinsen", "did you mean 'wilkinson'?"}};
  expect_refusals("check bisection ", faults);
}

TEST_F(BisectionFiles, ThePeersAgreeOnAnOrdinaryMatrix) {
  const Finished run = assay(
      "check bisection/cpu_eigen 'bisection/cpu_lapack_*' --set n=200 --set tol=1e-12 --set "
      "value=-1:1,-9:9");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

using BisectionOnGpu = OnGpu;

TEST_F(BisectionOnGpu, TheJudgeNoticesOneValueAmongMany) {
  assay("check --set n=30000 --results r.json --plugin " + tests_folder() +
        "/mutants/bisection/one_is_off.so");
  EXPECT_THAT(results().cases.at(0).entries.at(0).reason,
              HasSubstr("1 of the 30000 values checked are wrong; the first is eigenvalue 3001,"));
}

}  // namespace
}  // namespace assay::test
