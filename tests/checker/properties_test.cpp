// Identities that hold whatever the references say, on seeded data. They run `auto` where there is
// a GPU, and otherwise `cpu_auto`.
#include "arrays/array.hpp"
#include "support/program.hpp"

#include <assay/problem.hpp>
#include <assay/random.hpp>

#include <cstring>
#include <numeric>
#include <random>
#include <span>

namespace assay::test {
namespace {

using Numbers = std::vector<double>;

class Properties : public InFolder, public testing::WithParamInterface<int> {
 protected:
  std::int64_t size(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(random_.bits(draws_++) % (most - least + 1));
  }
  Numbers numbers(std::int64_t count) {
    Numbers drawn(count);
    for (double& x : drawn) x = 2 * random_.uniform(draws_++) - 1;
    return drawn;
  }

  void save(const char* name, const Numbers& values, std::vector<std::int64_t> shape) {
    const auto bytes = std::as_bytes(std::span(values));
    write_array(path(name), {ASSAY_F64, std::move(shape), {bytes.begin(), bytes.end()}});
  }
  /// A complex number counts as two.
  Numbers run(const std::string& arguments) {
    const Finished finished = assay("run " + arguments + " --output out.npy");
    EXPECT_EQ(finished.status, 0) << finished.err;
    const Array array = read_array(path("out.npy"));
    Numbers values(array.bytes.size() / sizeof(double));
    std::memcpy(values.data(), array.bytes.data(), array.bytes.size());
    return values;
  }

 private:
  Random random_{static_cast<std::uint64_t>(GetParam()), 0};
  std::int64_t draws_ = 0;
};

/// The kernel's weight in a cell for a point at x, in a box of side 1, from the contract's formula.
double weight(double x, std::int64_t cell, std::int64_t cells, int width) {
  const auto n = static_cast<double>(cells);
  const double z = 2 * std::remainder(static_cast<double>(cell) - n * (x + 0.5), n) / width;
  return std::abs(z) < 1 ? std::exp(2.3 * width * (std::sqrt(1 - z * z) - 1)) : 0;
}

TEST_P(Properties, SpreadingIsTheAdjointOfInterpolating) {
  const int dims = 1 + GetParam() % 3;
  const auto width = static_cast<int>(size(5, 9));
  const std::int64_t count = size(50, 200);
  std::vector<std::int64_t> cells(dims);
  std::string grid;
  for (std::int64_t& n : cells) grid += concat(grid.empty() ? "" : "x", n = size(18, 27));
  const Numbers points = numbers(count * dims);
  const Numbers strengths = numbers(2 * count);
  save("x.npy", points, {count, dims});
  save("c.npy", strengths, {count, 2});
  const Numbers spread =
      run(concat("spread --input x.npy --input strengths=c.npy --set period=1",
                 " --set kernel=direct --set grid=", grid, " --set width=", width));

  const Numbers field = numbers(std::ssize(spread));
  double with_interpolated = 0;
  for (std::int64_t point = 0; point < count; ++point) {
    for (std::int64_t cell = 0; cell < std::ssize(field) / 2; ++cell) {
      double product = 1;
      for (std::int64_t axis = 0, rest = cell; axis < dims && product != 0; rest /= cells[axis++])
        product *= weight(points[point * dims + axis], rest % cells[axis], cells[axis], width);
      with_interpolated += product * (field[2 * cell] * strengths[2 * point] +
                                      field[2 * cell + 1] * strengths[2 * point + 1]);
    }
  }
  EXPECT_NEAR(std::inner_product(spread.begin(), spread.end(), field.begin(), 0.0),
              with_interpolated, 1e-10);
}

TEST_P(Properties, TransposingTwiceGivesTheMatrixBackAndOnceDoesNot) {
  const std::int64_t common = size(1, 12);
  const std::int64_t rows = common * size(2, 60);
  const std::int64_t cols = common * size(2, 60);
  const Numbers matrix = numbers(rows * cols);
  save("a.npy", matrix, {rows, cols});
  const Numbers once = run("transpose --input a.npy");
  EXPECT_EQ(once.at(1), matrix[cols]);
  save("a.npy", once, {cols, rows});
  EXPECT_TRUE(run("transpose --input a.npy") == matrix);
}

TEST_P(Properties, ShiftingTheDiagonalShiftsTheSpectrum) {
  const std::int64_t n = size(2, 400);
  const double shift = 10 * numbers(1)[0];
  Numbers diagonal = numbers(n);
  save("e.npy", numbers(n - 1), {n - 1});
  const auto spectrum = [&] {
    save("d.npy", diagonal, {n});
    return run("bisection --input diagonal=d.npy --input offdiagonal=e.npy");
  };
  Numbers expected = spectrum();
  ASSERT_EQ(expected.size(), n);
  for (Numbers* list : {&diagonal, &expected}) {
    for (double& x : *list) x += shift;
  }
  EXPECT_THAT(spectrum(), testing::Pointwise(testing::DoubleNear(1e-13), expected));
}

TEST_P(Properties, AnExactSumIsTheSameInAnyOrder) {
  Numbers values = numbers(size(1000, 100'000));
  for (double& x : values) x = std::ldexp(x, static_cast<int>(size(-60, 60)));
  const std::string sum = has_gpu() ? "reduce/exact" : "reduce/cpu_exact";
  std::vector<Numbers> exact;
  std::vector<double> plain;
  for (int order = 0; order < 4; ++order) {
    std::shuffle(values.begin(), values.end(), std::mt19937(order));
    save("v.npy", values, {std::ssize(values)});
    exact.push_back(run(sum + " --input v.npy"));
    plain.push_back(std::accumulate(values.begin(), values.end(), 0.0));
  }
  EXPECT_THAT(exact, testing::Each(exact[0]));
  EXPECT_THAT(plain, Not(testing::Each(plain[0]))) << "the data is too easy";
}

INSTANTIATE_TEST_SUITE_P(Seeds, Properties, testing::Range(1, 7));

}  // namespace
}  // namespace assay::test
