#include "arrays/array.hpp"
#include "base/text.hpp"
#include "support/program.hpp"

#include <numbers>

namespace assay::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

struct MatrixMarket : InFolder {
  std::filesystem::path save(const std::string& text) const {
    return write("a.mtx", "%%MatrixMarket matrix " + text);
  }
  std::vector<double> dense(const std::string& text) const {
    const Array array = read_array(save(text));
    const auto* first = reinterpret_cast<const double*>(array.bytes.data());
    return {first, first + array.bytes.size() / sizeof(double)};
  }
};

TEST_F(MatrixMarket, EachStorageGivesTheDenseMatrix) {
  EXPECT_THAT(dense("array real general\n% c\n2 3\n1\n4\n2\n5\n3\n6\n"),
              ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(dense("array real symmetric\r\n2 2\r\n1\r\n2\r\n3\r\n"), ElementsAre(1, 2, 2, 3));
  EXPECT_THAT(dense("array real skew-symmetric\n2 2\n5\n"), ElementsAre(0, -5, 5, 0));
  EXPECT_THAT(dense("Coordinate Pattern General\n\n1 3 1\n1\t2\n"), ElementsAre(0, 1, 0));
  EXPECT_THAT(dense("coordinate complex hermitian\n2 2 1\n2 1 3 4\n"),
              ElementsAre(0, 0, 3, -4, 3, 4, 0, 0));
  save("coordinate integer general\n1 2 1\n1 2 9007199254740993\n");
  EXPECT_EQ(assay("run transpose --input a.mtx").out, "0\n9007199254740993\n");
}

TEST_F(MatrixMarket, BisectionTakesItsBandsWithoutFillingItIn) {
  save("coordinate real symmetric\n%\n3 3 5\n1 1 2\n2 1 1\n2 2 2\n3 2 1\n3 3 2\n");
  std::vector<double> values;
  for (const std::string& word : words(assay("run bisection --input a.mtx").out))
    values.push_back(std::stod(word));
  const auto near = [](double value) { return DoubleNear(value, 1e-14); };
  EXPECT_THAT(values,
              ElementsAre(near(2 - std::numbers::sqrt2), near(2), near(2 + std::numbers::sqrt2)));

  save("coordinate real symmetric\n1000000 1000000 1\n7 7 -3\n");
  EXPECT_THAT(assay("run bisection --input a.mtx --set index=1:1").out, testing::StartsWith("-"));
}

TEST_F(MatrixMarket, RefusesWithTheLineAndTheCause) {
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"coordinate real upper\n1 1 0\n", "line 1: word 5"},
           {"coordinate real general\n2 2 2\n1 1 1\n", "ends after 1 of its 2 entries"},
           {"coordinate real general\n2 2 0\n1 1 1\n", "line 3: there are more than the 0"},
           {"coordinate real general\n2 2 1\n0 1 1\n",
            "line 3: '0' is not a whole number from 1 to 2"},
           {"coordinate real symmetric\n2 2 2\n2 1 1\n1 2 1\n", "is given twice"},
           {"coordinate real general\n2000000000 1000000000 0\n", "half of this machine's memory"},
           {"coordinate real general\n2 2 1\n2 1 1\n", "needs a symmetric matrix"},
           {"coordinate real symmetric\n3 3 1\n3 1 1\n", "needs a real tridiagonal matrix"}}) {
    EXPECT_THAT(
        refusal([&] { read_array(save(fault.first), {.text_form = ASSAY_TEXT_IS_TRIDIAGONAL}); }),
        HasSubstr(fault.second));
  }
}

}  // namespace
}  // namespace assay::test
