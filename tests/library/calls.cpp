// The promises of the C headers that hold on either device.
#include <assay/bisection.h>
#include <assay/interp.h>
#include <assay/nufft.h>
#include <assay/reduce.h>
#include <assay/scan.h>
#include <assay/spread.h>
#include <assay/transpose.h>

#include <cuda_runtime_api.h>
#include <gmock/gmock.h>

#include <cmath>
#include <complex>
#include <cstring>
#include <numbers>
#include <numeric>
#include <span>

namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr auto sum = ASSAY_OPERATOR_SUM;
constexpr auto i32 = ASSAY_NUMBER_I32;
constexpr auto f64 = ASSAY_NUMBER_F64;

class Calls : public testing::Test {
 protected:
  void SetUp() override {
    if (cudaDeviceSynchronize() != cudaSuccess) GTEST_SKIP() << "there is no GPU here";
  }
  void TearDown() override {
    for (void* memory : held_) cudaFree(memory);
  }

  template <class T>
  T* managed(const std::vector<T>& values) {
    EXPECT_EQ(
        cudaMallocManaged(&held_.emplace_back(), sizeof(T) * values.size(), cudaMemAttachGlobal),
        cudaSuccess);
    std::copy(values.begin(), values.end(), static_cast<T*>(held_.back()));
    return static_cast<T*>(held_.back());
  }
  /// Full of rubbish, and not aligned.
  void* workspace(std::size_t bytes) { return managed(std::vector<char>(bytes + 1, 0x5a)) + 1; }

  static bool done(assay_call_status status) {
    return cudaDeviceSynchronize() == cudaSuccess && status == ASSAY_CALL_SUCCESS;
  }

 private:
  std::vector<void*> held_;
};

std::string refusal(assay_call_status status, const char* (*message)()) {
  return std::to_string(status) + " " + message();
}

TEST_F(Calls, ReduceTakesRaggedRowsOfPairs) {
  const int* values = managed<int>({1, -1, 5, -5, 3, -3, 7, 8});
  int* result = managed(std::vector<int>(6));
  ASSERT_TRUE(done(assay_reduce(i32, ASSAY_OPERATOR_MAX, 3, 4, 2, values,
                                managed<int64_t>({0, 3, 3, 4}), result, nullptr, 0, nullptr)));
  EXPECT_THAT(std::vector(result, result + 6), ElementsAre(5, -1, INT32_MIN, INT32_MIN, 7, 8));
}

TEST_F(Calls, ScanTakesEqualAndRaggedRows) {
  const int* values = managed<int>({1, 2, 3, 4, 5, 6});
  int* result = managed(std::vector<int>(6));
  ASSERT_TRUE(
      done(assay_scan_rows(i32, sum, 0, 2, 6, values, nullptr, result, nullptr, 0, nullptr)));
  EXPECT_THAT(std::vector(result, result + 6), ElementsAre(1, 3, 6, 4, 9, 15));
  std::size_t bytes = 0;
  ASSERT_TRUE(done(assay_scan_rows_workspace_bytes(i32, sum, 3, 6, 1, &bytes)));
  ASSERT_TRUE(done(assay_scan_rows(i32, sum, 1, 3, 6, values, managed<int64_t>({0, 2, 2, 6}),
                                   result, workspace(bytes), bytes, nullptr)));
  EXPECT_THAT(std::vector(result, result + 6), ElementsAre(0, 1, 0, 3, 7, 12));
  EXPECT_TRUE(done(assay_scan_rows(i32, sum, 0, 3, 6, values, managed<int64_t>({-9, 99, 2, 1}),
                                   result, nullptr, 0, nullptr)));
  EXPECT_EQ(refusal(assay_scan_rows_workspace_bytes(i32, sum, 4, 6, 0, &bytes), assay_scan_message),
            "1 6 items do not make 4 rows of one length");
}

TEST_F(Calls, APlanTransposesEachMatrixOfABatch) {
  int* values = managed<int>({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
  assay_transpose_plan* plan = nullptr;
  ASSERT_TRUE(done(
      assay_transpose_batch_plan_create(ASSAY_TRANSPOSE_ROW_MAJOR, 2, 3, 2, 4, SIZE_MAX, &plan)));
  EXPECT_TRUE(done(assay_transpose_plan_run(plan, values, nullptr)));
  assay_transpose_plan_destroy(plan);
  EXPECT_THAT(std::vector(values, values + 12), ElementsAre(1, 4, 2, 5, 3, 6, 7, 10, 8, 11, 9, 12));
}

TEST_F(Calls, ReduceAndScanTakeAnyWorkspaceOfTheStatedSize) {
  constexpr int n = 1'000'003;
  const int* ones = managed(std::vector<int>(n, 1));
  int* result = managed(std::vector<int>(n));
  std::size_t bytes = 0;
  ASSERT_TRUE(done(assay_reduce_workspace_bytes(i32, sum, 1, n, 1, 0, &bytes)));
  ASSERT_TRUE(done(
      assay_reduce(i32, sum, 1, n, 1, ones, nullptr, result, workspace(bytes), bytes, nullptr)));
  EXPECT_EQ(result[0], n);

  ASSERT_TRUE(done(assay_scan_workspace_bytes(i32, sum, n, &bytes)));
  for (const int exclusive : {0, 1}) {
    ASSERT_TRUE(
        done(assay_scan(i32, sum, exclusive, n, ones, result, workspace(bytes), bytes, nullptr)));
    std::vector<int> expected(n);
    std::iota(expected.begin(), expected.end(), 1 - exclusive);
    EXPECT_TRUE(std::equal(expected.begin(), expected.end(), result));
  }
}

TEST_F(Calls, EmptyArraysMayBeNull) {
  EXPECT_TRUE(
      done(assay_reduce(i32, sum, 0, 0, 1, nullptr, nullptr, nullptr, nullptr, 0, nullptr)));
  EXPECT_TRUE(done(assay_scan(i32, sum, 0, 0, nullptr, nullptr, nullptr, 0, nullptr)));
  int* result = managed<int>({9});
  EXPECT_TRUE(done(assay_reduce(i32, sum, 1, 0, 1, nullptr, nullptr, result, nullptr, 0, nullptr)));
  EXPECT_EQ(*result, 0);
}

TEST_F(Calls, BisectionTakesRanksAndRanges) {
  const double* diagonal = managed<double>({2, 2, 2, 7, 5, 6});
  const double* offdiagonal = managed<double>({-1, -1, 0, 0});
  double* values = managed(std::vector<double>(6));
  int64_t* found = managed<int64_t>({0, 0});
  const auto near = [](double value) { return DoubleNear(value, 1e-13); };

  assay_bisection_problem problem{.type = f64, .n = 3, .batch = 2, .first = 1};
  ASSERT_TRUE(
      done(assay_bisection(&problem, diagonal, offdiagonal, values, found, nullptr, 0, nullptr)));
  EXPECT_THAT(std::vector(values, values + 4),
              ElementsAre(near(2), near(2 + std::numbers::sqrt2), near(6), near(7)));

  problem = {.type = f64, .by_value = 1, .n = 3, .batch = 2, .above = 3, .up_to = 6.5};
  ASSERT_TRUE(
      done(assay_bisection(&problem, diagonal, offdiagonal, values, found, nullptr, 0, nullptr)));
  EXPECT_THAT(std::vector(found, found + 2), ElementsAre(1, 2));
  EXPECT_THAT(std::vector(values + 3, values + 6), ElementsAre(near(5), near(6), testing::IsNan()));
}

TEST_F(Calls, BisectionFindsNothingInAMatrixThatIsNotFinite) {
  double* values = managed(std::vector<double>(6));
  int64_t* found = managed<int64_t>({9, 9, 9});
  const assay_bisection_problem problem{.type = f64, .n = 2, .batch = 3};
  ASSERT_TRUE(
      done(assay_bisection(&problem, managed<double>({NAN, 1, 2, 2, 1, 1}),
                           managed<double>({1, 0, HUGE_VAL}), values, found, nullptr, 0, nullptr)));
  const auto nan = testing::IsNan();
  EXPECT_THAT(std::vector(found, found + 3), ElementsAre(0, 2, 0));
  EXPECT_THAT(std::vector(values, values + 6), ElementsAre(nan, nan, 2, 2, nan, nan));
}

TEST_F(Calls, SpreadFollowsItsFormulaOnEveryRunOfOnePrepare) {
  using Complex = std::complex<double>;
  assay_spread_problem problem{f64, 2, {16, 20}, 1, 2, 0, 0, 2};
  std::size_t bytes = 0;
  ASSERT_TRUE(done(assay_spread_choose_kernel(1e-6, &problem)));
  ASSERT_TRUE(done(assay_spread_workspace_bytes(&problem, &bytes)));
  const double* points = managed<double>({-0.3, 0.93});  // At cells 5.6 and 19.3.
  void* memory = workspace(bytes);
  ASSERT_TRUE(done(assay_spread_prepare(&problem, points, memory, bytes, nullptr)));

  const auto weight = [&](double cells_away, int n) {
    const double q = 2 * std::remainder(cells_away, n) / problem.width;
    return std::abs(q) < 1 ? std::exp(problem.beta * (std::sqrt(1 - q * q) - 1)) : 0;
  };
  Complex* grid = managed(std::vector<Complex>(640, 99));
  for (const std::vector<Complex>& strengths : {std::vector<Complex>{1, -2}, {{0, 1}, {1, 1}}}) {
    ASSERT_TRUE(
        done(assay_spread(&problem, points, managed(strengths), grid, memory, bytes, nullptr)));
    for (int cell = 0; cell < 640; ++cell) {
      const int y = cell / 16 % 20;
      const Complex expected =
          strengths[cell / 320] * weight(cell % 16 - 5.6, 16) * weight(y - 19.3, 20);
      ASSERT_LT(std::abs(grid[cell] - expected), 4e-6) << cell;
    }
  }
}

TEST_F(Calls, InterpIsTheAdjointOfSpreadWithOrWithoutAWorkspace) {
  constexpr int count = 2 * 2 * 700;
  constexpr int cells = 2 * 2 * 16 * 20;
  const assay_interp_problem problem{f64, 2, {16, 20}, 700, 2, 7, 16, 1};
  std::vector<double> numbers(count);
  for (int i = 0; i < count; ++i) numbers[i] = std::sin(i * i);
  const double* any = managed(numbers);
  double* grid = managed(std::vector<double>(cells));
  ASSERT_TRUE(done(assay_spread_prepare(&problem, any, nullptr, 0, nullptr)));
  ASSERT_TRUE(done(assay_spread(&problem, any, any, grid, nullptr, 0, nullptr)));

  std::size_t wanted = 0;
  ASSERT_TRUE(done(assay_interp_workspace_bytes(&problem, &wanted)));
  for (const std::size_t bytes : {wanted, std::size_t{0}}) {
    void* memory = bytes > 0 ? workspace(bytes) : nullptr;
    double* results = managed(std::vector<double>(count));
    ASSERT_TRUE(done(assay_interp_prepare(&problem, any, memory, bytes, nullptr)));
    ASSERT_TRUE(done(assay_interp(&problem, any, any, results, memory, bytes, nullptr)));
    EXPECT_NEAR(std::inner_product(any, any + count, results, 0.0),
                std::inner_product(any, any + cells, grid, 0.0), 1e-9);
  }
}

TEST_F(Calls, ANufftPlanFollowsItsPointsAndRefusesBadOnes) {
  using Complex = std::complex<double>;
  const assay_nufft_problem problem{
      .type = f64, .kind = 3, .dims = 1, .vectors = 1, .sign = -1, .tolerance = 1e-10, .period = 1};
  assay_nufft_plan* plan = nullptr;
  ASSERT_TRUE(done(assay_nufft_plan_create(&problem, SIZE_MAX, &plan)));
  const double* frequencies = managed<double>({-3, 0.5, 40});
  const Complex* strengths = managed<Complex>({1, {0, 2}});
  Complex* sums = managed(std::vector<Complex>(3));
  for (const double far : {0.3, 0.3, -70.1}) {
    const double* points = managed<double>({0, far});
    ASSERT_TRUE(done(assay_nufft_plan_set_points(plan, 2, points, 3, frequencies, nullptr)));
    ASSERT_TRUE(done(assay_nufft_plan_run(plan, strengths, sums, nullptr)));
    for (int k = 0; k < 3; ++k) {
      const Complex wave = std::polar(1.0, -2 * std::numbers::pi * far * frequencies[k]);
      EXPECT_LT(std::abs(sums[k] - 1.0 - strengths[1] * wave), 1e-8);
    }
  }

  const auto set = [&](double far) {
    return refusal(
        assay_nufft_plan_set_points(plan, 2, managed<double>({0, far}), 3, frequencies, nullptr),
        assay_nufft_message);
  };
  EXPECT_EQ(set(NAN), "1 the points have a coordinate along x that is not finite");
  EXPECT_THAT(set(1e12), HasSubstr("1 the ranges of the points and frequencies need"));
  EXPECT_THAT(refusal(assay_nufft_plan_run(plan, strengths, sums, nullptr), assay_nufft_message),
              HasSubstr("1 the plan has no points"));
  assay_nufft_plan_destroy(plan);

  assay_nufft_problem coarse = problem;
  coarse.type = ASSAY_NUMBER_F32;
  EXPECT_THAT(refusal(assay_nufft_plan_create(&coarse, SIZE_MAX, &plan), assay_nufft_message),
              HasSubstr("1 tol=1e-10 is beyond the precision of f32"));
}

TEST_F(Calls, MemoryThatCannotBeUsedIsRefused) {
  constexpr int n = 1 << 20;
  int* data = managed(std::vector<int>(2 * n));
  const auto scan = [&](const void* values, void* result, void* memory, std::size_t bytes) {
    return refusal(assay_scan(i32, sum, 0, n, values, result, memory, bytes, nullptr),
                   assay_scan_message);
  };
  EXPECT_EQ(scan(nullptr, data, nullptr, 0), "1 values is NULL");
  EXPECT_EQ(scan(data, reinterpret_cast<char*>(data) + 2, nullptr, 0),
            "1 result is not aligned to 4 bytes");
  EXPECT_EQ(scan(data, data + 1, nullptr, 0), "1 the result overlaps the values");

  const assay_spread_problem many{ASSAY_NUMBER_F32, 3, {64, 64, 64}, n / 2, 1, 8, 18, 1};
  EXPECT_EQ(refusal(assay_spread_prepare(&many, data, data, std::size_t{1} << 40, nullptr),
                    assay_spread_message),
            "1 the workspace overlaps the points");
}

TEST_F(Calls, SumsCanBeMoreAccurate) {
  // The plain sum of the first row loses the 1, and twice the precision still loses the second's.
  const double* values =
      managed<double>({0x1p60, 1, -0x1p60, 0x1p200, 0x1p100, 1, -0x1p200, -0x1p100});
  const int64_t* offsets = managed<int64_t>({0, 3, 8});
  double* result = managed<double>({9, 9});
  const auto sums = [&](assay_number type, assay_operator op) {
    return assay_reduce(type, op, 2, 8, 1, values, offsets, result, nullptr, 0, nullptr);
  };
  ASSERT_TRUE(done(sums(f64, ASSAY_OPERATOR_SUM_DOUBLE_DOUBLE)));
  EXPECT_EQ(result[0], 1);
  ASSERT_TRUE(done(sums(f64, ASSAY_OPERATOR_SUM_EXACT)));
  EXPECT_THAT(std::vector(result, result + 2), ElementsAre(1, 1));
  EXPECT_EQ(refusal(sums(i32, ASSAY_OPERATOR_SUM_EXACT), assay_reduce_message),
            "1 integers take only ASSAY_OPERATOR_SUM");

  ASSERT_TRUE(done(assay_reduce(ASSAY_NUMBER_DOUBLE_DOUBLE, sum, 1, 2, 1,
                                managed<double>({1, 0x1p-80, 2, 0x1p-80}), nullptr, result, nullptr,
                                0, nullptr)));
  EXPECT_THAT(std::vector(result, result + 2), ElementsAre(3, 0x1p-79));
}

TEST_F(Calls, AScanRepeatsItsBits) {
  constexpr int n = 3'000'017;
  std::vector<float> values(n);
  for (int i = 0; i < n; ++i) values[i] = 1 / static_cast<float>(1 + i % 1009);
  const float* input = managed(values);
  float* results[] = {managed(values), managed(values)};
  for (int call = 0; call < 8; ++call) {
    ASSERT_TRUE(done(assay_scan(ASSAY_NUMBER_F32, sum, 0, n, input, results[call > 0 ? 1 : 0],
                                nullptr, 0, nullptr)));
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits must repeat.
    ASSERT_TRUE(call == 0 || std::memcmp(results[0], results[1], sizeof(float) * n) == 0);
  }
}

TEST_F(Calls, SpreadGivesTheSameGridByAPlanAndWithNoWorkspace) {
  constexpr int count = 50'000;
  assay_spread_problem problem{f64, 1, {64}, count, 1, 6, 13.8, 1};
  std::vector<double> numbers(2 * count);
  for (int i = 0; i < 2 * count; ++i) numbers[i] = std::sin(i);
  const double* both = managed(numbers);
  double* plain = managed(std::vector<double>(128));
  ASSERT_TRUE(done(assay_spread_prepare(&problem, both, nullptr, 0, nullptr)));
  ASSERT_TRUE(done(assay_spread(&problem, both, both, plain, nullptr, 0, nullptr)));

  assay_spread_plan* plan = nullptr;
  ASSERT_TRUE(done(assay_spread_plan_create(&problem, SIZE_MAX, &plan)));
  problem.width = 2;  // The plan must not use the thread's latest kernel.
  ASSERT_TRUE(done(assay_spread_prepare(&problem, both, nullptr, 0, nullptr)));
  double* planned = managed(std::vector<double>(128));
  EXPECT_THAT(refusal(assay_spread_plan_run(plan, both, planned, nullptr), assay_spread_message),
              HasSubstr("1 the plan has no points"));
  EXPECT_TRUE(done(assay_spread_plan_set_points(plan, both, nullptr)));
  EXPECT_TRUE(done(assay_spread_plan_run(plan, both, planned, nullptr)));
  assay_spread_plan_destroy(plan);
  EXPECT_GT(std::abs(plain[0]), 1e-3);
  EXPECT_THAT(std::vector(planned, planned + 128),
              testing::Pointwise(DoubleNear(1e-9), std::vector(plain, plain + 128)));
}

TEST_F(Calls, PlansRunAgainOnOtherArrays) {
  constexpr int n = 1'000'002;
  assay_reduce_plan* reduction = nullptr;
  assay_scan_plan* scan = nullptr;
  assay_transpose_plan* transpose = nullptr;
  assay_bisection_plan* search = nullptr;
  const assay_bisection_problem pair{.type = f64, .n = 2, .batch = 1};
  ASSERT_TRUE(done(assay_reduce_plan_create(i32, sum, 1, n, 1, 0, SIZE_MAX, &reduction)));
  ASSERT_TRUE(done(assay_scan_plan_create(i32, sum, 0, n, 1, SIZE_MAX, &scan)));
  ASSERT_TRUE(done(
      assay_transpose_plan_create(ASSAY_TRANSPOSE_ROW_MAJOR, 2, n / 2, 4, SIZE_MAX, &transpose)));
  ASSERT_TRUE(done(assay_bisection_plan_create(&pair, SIZE_MAX, &search)));
  for (const int k : {1, 2, 3}) {
    int* values = managed(std::vector<int>(n, k));
    int* total = managed<int>({0});
    EXPECT_TRUE(done(assay_reduce_plan_run(reduction, values, nullptr, total, nullptr)));
    EXPECT_EQ(*total, k * n);
    EXPECT_TRUE(done(assay_scan_plan_run(scan, values, values, nullptr)));
    EXPECT_TRUE(done(assay_transpose_plan_run(transpose, values, nullptr)));
    EXPECT_THAT(std::vector(values, values + 3), ElementsAre(k, k * (n / 2 + 1), 2 * k));

    double* roots = managed<double>({0, 0});
    EXPECT_TRUE(
        done(assay_bisection_plan_run(search, managed<double>({0, 0}), managed<double>({1.0 * k}),
                                      roots, managed<int64_t>({0}), nullptr)));
    EXPECT_THAT(std::vector(roots, roots + 2),
                ElementsAre(DoubleNear(-k, 1e-14), DoubleNear(k, 1e-14)));
  }

  int* spare = managed(std::vector<int>(n));
  EXPECT_EQ(refusal(assay_scan_plan_run(scan, spare, nullptr, nullptr), assay_scan_message),
            "1 result is not values, and the plan is in place");
  EXPECT_EQ(refusal(assay_reduce_plan_run(reduction, spare, nullptr, spare, nullptr),
                    assay_reduce_message),
            "1 the result overlaps the values");
  assay_reduce_plan_destroy(reduction);
  assay_scan_plan_destroy(scan);
  assay_transpose_plan_destroy(transpose);
  assay_bisection_plan_destroy(search);

  EXPECT_THAT(
      refusal(assay_transpose_plan_create(ASSAY_TRANSPOSE_ROW_MAJOR, 9000, 10000, 4, 8, &transpose),
              assay_transpose_message),
      HasSubstr("2 max_workspace_bytes is 8, needs "));
  EXPECT_EQ(transpose, nullptr);
  EXPECT_EQ(refusal(assay_transpose_plan_run(transpose, spare, nullptr), assay_transpose_message),
            "1 plan is NULL");
}

TEST(Arguments, OutOfRangeAreRefusedWithTheCause) {
  std::size_t bytes = 0;
  const auto reduce = [&](int64_t rows, int64_t elements, int components) {
    return refusal(assay_reduce_workspace_bytes(i32, sum, rows, elements, components, 0, &bytes),
                   assay_reduce_message);
  };
  EXPECT_EQ(reduce(2, 7, 1), "1 7 elements do not make 2 rows of one length");
  EXPECT_EQ(reduce(1, 7, 5), "1 components is 5, needs 1 to 4");
  EXPECT_THAT(reduce(1, INT64_MAX, 1), HasSubstr("1 elements is 9223372036854775807, needs 0 to"));
  EXPECT_EQ(refusal(assay_scan_workspace_bytes(i32, sum, 1, nullptr), assay_scan_message),
            "1 bytes is NULL");

  const auto bisection = [&](const assay_bisection_problem& problem) {
    return refusal(assay_bisection_workspace_bytes(&problem, &bytes), assay_bisection_message);
  };
  EXPECT_THAT(bisection({.type = i32, .n = 3, .batch = 1}), HasSubstr("needs ASSAY_NUMBER_F32 or"));
  EXPECT_EQ(bisection({.type = f64, .n = 3, .batch = 1, .first = 2, .count = 2}),
            "1 count is 2, needs 0 to 1");
  EXPECT_THAT(bisection({.type = f64, .by_value = 1, .n = 3, .batch = 1}), HasSubstr("is empty"));
  EXPECT_THAT(bisection({.type = f64, .n = 3, .batch = 1, .tolerance = NAN}),
              HasSubstr("1 tolerance is"));

  const auto spread = [&](const assay_spread_problem& problem) {
    return refusal(assay_spread_workspace_bytes(&problem, &bytes), assay_spread_message);
  };
  EXPECT_THAT(spread({f64, 1, {7}, 1, 1, 4, 9, 1}), HasSubstr("cells is 7, needs 8 to"));
  EXPECT_EQ(spread({f64, 3, {1 << 30, 1 << 30, 1 << 30}, 1, 1, 4, 9, 1}),
            "1 the grids have over 2^40 cells");
}

}  // namespace
