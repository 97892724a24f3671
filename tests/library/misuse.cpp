// The libraries under threads, and with arrays that hold what they should not.
#include <assay/bisection.h>
#include <assay/interp.h>
#include <assay/reduce.h>
#include <assay/scan.h>
#include <assay/spread.h>

#include <assay/random.hpp>

#include "support/stream_gate.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstring>
#include <future>
#include <numeric>

namespace {

using Bytes = std::vector<unsigned char>;

/// An array on the device, between two margins that nothing may change.
template <class T>
class Guarded {
 public:
  explicit Guarded(const std::vector<T>& values) : size_(values.size()) {
    EXPECT_EQ(cudaMalloc(&memory_, bytes() + 2 * margin), cudaSuccess);
    cudaMemset(memory_, mark, bytes() + 2 * margin);
    cudaMemcpy(data(), values.data(), bytes(), cudaMemcpyDefault);
    cudaDeviceSynchronize();
  }
  Guarded(const Guarded&) = delete;
  Guarded& operator=(const Guarded&) = delete;
  ~Guarded() {
    Bytes margins(2 * margin);
    cudaMemcpy(margins.data(), memory_, margin, cudaMemcpyDefault);
    cudaMemcpy(&margins[margin], data() + size_, margin, cudaMemcpyDefault);
    EXPECT_TRUE(margins == Bytes(2 * margin, mark)) << "a margin was changed";
    cudaFree(memory_);
  }

  T* data() const { return reinterpret_cast<T*>(memory_ + margin); }
  std::size_t bytes() const { return size_ * sizeof(T); }
  std::vector<T> read() const {
    std::vector<T> values(size_);
    EXPECT_EQ(cudaMemcpy(values.data(), data(), bytes(), cudaMemcpyDefault), cudaSuccess);
    return values;
  }

 private:
  static constexpr std::size_t margin = 1 << 16;
  static constexpr unsigned char mark = 0xa5;
  unsigned char* memory_ = nullptr;
  std::size_t size_;
};

template <class T>
std::vector<T> uniform(std::size_t count, int seed) {
  std::vector<T> values(count);
  for (std::size_t i = 0; i < count; ++i)
    values[i] = static_cast<T>(assay::Random(seed, 0).uniform(i));
  return values;
}

Bytes rubbish(std::size_t count) {
  Bytes bytes(count);
  for (std::size_t i = 0; i < count; ++i) bytes[i] = assay::Random(7, 0).bits(i) & 0xff;
  return bytes;
}

template <class T>
constexpr assay_number type_of = sizeof(T) == 4 ? ASSAY_NUMBER_F32 : ASSAY_NUMBER_F64;

bool done(assay_call_status status) {
  return cudaDeviceSynchronize() == cudaSuccess && status == ASSAY_CALL_SUCCESS;
}

const auto is_nan = [](auto value) { return std::isnan(value); };

class Misuse : public testing::Test {
 protected:
  void SetUp() override {
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess) GTEST_SKIP() << "there is no GPU here";
  }
};

template <class T>
struct Matrices {
  Matrices(int64_t n, int64_t batch)
      : problem{.type = type_of<T>, .n = n, .batch = batch},
        diagonal(uniform<T>(n * batch, 1)),
        offdiagonal(uniform<T>((n - 1) * batch, 2)),
        values(std::vector<T>(n * batch)),
        found(std::vector<int64_t>(batch)) {}

  assay_call_status solve(cudaStream_t stream = nullptr) const {
    return assay_bisection(&problem, diagonal.data(), offdiagonal.data(), values.data(),
                           found.data(), nullptr, 0, stream);
  }

  assay_bisection_problem problem;
  Guarded<T> diagonal;
  Guarded<T> offdiagonal;
  Guarded<T> values;
  Guarded<int64_t> found;
};

TEST_F(Misuse, ThreadsWithUnlikeProblemsDoNotDisturbEachOther) {
  std::atomic<int> busy = 2;
  const auto failures = [&](int64_t n, int64_t batch) {
    const Matrices<double> matrices(n, batch);
    EXPECT_TRUE(done(matrices.solve()));
    const std::vector<double> alone = matrices.values.read();
    int count = 0;
    for (int call = 0; busy > 0; ++call) {
      if (call == 4000) --busy;  // Each goes on until both have made that many.
      count += matrices.solve(cudaStreamPerThread) != ASSAY_CALL_SUCCESS ? 1 : 0;
      if (call % 8 == 7) cudaStreamSynchronize(cudaStreamPerThread);
    }
    EXPECT_EQ(matrices.values.read(), alone);
    return count;
  };
  auto other = std::async(std::launch::async, failures, 512, 256);
  EXPECT_EQ(failures(128, 1), 0);
  EXPECT_EQ(other.get(), 0);
}

TEST_F(Misuse, ACallMayBeItsThreadsFirstUseOfCuda) {
  const Guarded values(std::vector<int>{1, 2, 3});
  const Guarded result(std::vector<int>(3));
  const auto call = [&] {
    assay_scan(ASSAY_NUMBER_I32, ASSAY_OPERATOR_SUM, 0, 3, values.data(), result.data(), nullptr, 0,
               nullptr);
    return std::string(assay_scan_message());
  };
  EXPECT_EQ(std::async(std::launch::async, call).get(), "");
  EXPECT_THAT(result.read(), testing::ElementsAre(1, 3, 6));
}

template <class T>
void spoil_one_matrix(int64_t n, int64_t batch, bool by_value) {
  for (const T bad : std::initializer_list<T>{NAN, INFINITY, -INFINITY}) {
    for (const bool on_diagonal : {true, false}) {
      Matrices<T> matrices(n, batch);
      matrices.problem.by_value = by_value ? 1 : 0;
      matrices.problem.up_to = 1;
      ASSERT_TRUE(done(matrices.solve()));
      std::vector<T> values = matrices.values.read();
      std::vector<int64_t> found = matrices.found.read();

      const int64_t spoilt = batch / 2;
      T* last = on_diagonal ? matrices.diagonal.data() + (spoilt + 1) * n - 1
                            : matrices.offdiagonal.data() + (spoilt + 1) * (n - 1) - 1;
      cudaMemcpy(last, &bad, sizeof bad, cudaMemcpyDefault);
      ASSERT_TRUE(done(matrices.solve()));
      std::fill_n(&values[spoilt * n], n, NAN);
      found[spoilt] = 0;
      EXPECT_EQ(matrices.found.read(), found);
      EXPECT_TRUE(
          std::ranges::equal(matrices.values.read(), values,
                             [](T a, T b) { return a == b || (std::isnan(a) && std::isnan(b)); }))
          << n << " x " << batch;
    }
  }
}

TEST_F(Misuse, AMatrixThatIsNotFiniteGivesNaNsAndSparesTheRest) {
  for (const auto& [n, batch] : {std::pair{2, 1}, {20, 900}, {500, 3}, {100, 900}, {3000, 1}}) {
    for (const bool by_value : {false, true}) {
      spoil_one_matrix<float>(n, batch, by_value);
      spoil_one_matrix<double>(n, batch, by_value);
    }
  }
}

/// Offsets spoilt in the `way`th of eight ways.
std::vector<int64_t> bad_offsets(int64_t rows, int64_t elements, int way) {
  std::vector<int64_t> offsets(rows + 1);
  for (int64_t i = 0; i <= rows; ++i) {
    const std::uint64_t bits = assay::Random(way, 0).bits(i);
    const int64_t right = elements * i / rows;
    const int64_t ways[] = {right,
                            elements - right,
                            static_cast<int64_t>(bits),
                            static_cast<int64_t>(bits % (elements + 1)),
                            INT64_MIN,
                            INT64_MAX,
                            right + (right << 32),
                            i % 2 == 0 ? 0 : right};
    offsets[i] = ways[way];
  }
  if (way == 0) std::swap(offsets[rows / 4], offsets[rows - rows / 4]);
  return offsets;
}

TEST_F(Misuse, BadOffsetsTouchNothingOutsideTheArrays) {
  constexpr int64_t elements = 300'001;
  for (const int components : {1, 3}) {
    const Guarded values(uniform<float>(elements * components, 1));
    for (const int64_t rows : {1, 2, 37, 1000, 5000, 700'000}) {
      for (int trial = 0; trial < 24; ++trial) {
        const int way = trial % 8;
        const auto op = std::array{ASSAY_OPERATOR_SUM, ASSAY_OPERATOR_SUM_DOUBLE_DOUBLE,
                                   ASSAY_OPERATOR_SUM_EXACT}[trial / 8];
        std::size_t bytes = 0;
        assay_reduce_workspace_bytes(type_of<float>, op, rows, elements, components, 1, &bytes);
        const Guarded offsets(bad_offsets(rows, elements, way));
        const Guarded result(std::vector<float>(rows * components));
        const Guarded workspace(rubbish(bytes));
        ASSERT_TRUE(
            done(assay_reduce(type_of<float>, op, rows, elements, components, values.data(),
                              offsets.data(), result.data(), workspace.data(), bytes, nullptr)))
            << rows << " rows, way " << way << ", operator " << op;
      }
    }
  }
}

/// With `Reads`, it interpolates the grid to the strengths.
template <class T, bool Reads = false>
struct Spreading {
  Spreading(int dims, int64_t side, int64_t count, int width)
      : problem{type_of<T>, dims, {side, side, side}, count, 1, width, 2.3 * width, 1},
        points(uniform<T>(dims * count, 1)),
        strengths(uniform<T>(2 * count, 2)),
        grid(std::vector<T>(2 * static_cast<std::size_t>(std::pow(side, dims)))),
        workspace(rubbish(workspace_bytes())) {}

  std::size_t workspace_bytes() const {
    std::size_t bytes = 0;
    (Reads ? assay_interp_workspace_bytes : assay_spread_workspace_bytes)(&problem, &bytes);
    return bytes;
  }
  assay_call_status prepare() const {
    return (Reads ? assay_interp_prepare : assay_spread_prepare)(
        &problem, points.data(), workspace.data(), workspace.bytes(), nullptr);
  }
  assay_call_status run() const {
    return (Reads ? assay_interp : assay_spread)(&problem, points.data(),
                                                 (Reads ? grid : strengths).data(), output().data(),
                                                 workspace.data(), workspace.bytes(), nullptr);
  }
  const Guarded<T>& output() const { return Reads ? strengths : grid; }

  assay_spread_problem problem;
  Guarded<T> points;
  Guarded<T> strengths;
  Guarded<T> grid;
  Guarded<unsigned char> workspace;
};

template <class T, bool Reads>
void misuse_spread(int dims, int64_t side, int64_t count, int width) {
  SCOPED_TRACE(testing::Message() << dims << "D, " << count << " points, width " << width);
  Spreading<T, Reads> spreading(dims, side, count, width);
  const std::size_t bytes = spreading.workspace.bytes();
  const auto nans = [&] {
    EXPECT_TRUE(done(spreading.run()));
    const std::vector<T> cells = spreading.output().read();
    return static_cast<double>(std::ranges::count_if(cells, is_nan)) /
           static_cast<double>(cells.size());
  };
  EXPECT_EQ(nans(), bytes > 0 ? 1 : 0) << "unprepared";
  ASSERT_TRUE(done(spreading.prepare()));
  EXPECT_EQ(nans(), 0);
  spreading.problem.period = 2;
  EXPECT_EQ(nans(), bytes > 0 ? 1 : 0) << "prepared for another problem";

  // Whichever tenth of the workspace is overwritten, it does no harm.
  for (std::size_t tenth = 0; tenth < 10 && bytes > 0; ++tenth) {
    ASSERT_TRUE(done(spreading.prepare()));
    cudaMemset(spreading.workspace.data() + bytes / 10 * tenth, tenth % 2 == 0 ? 0xff : 0x7e,
               bytes / 10);
    ASSERT_TRUE(done(spreading.run()));
  }

  const T bad[] = {NAN, INFINITY, -INFINITY, std::numeric_limits<T>::max(), -1e20F};
  for (int axis = 0; axis < dims; ++axis)
    cudaMemcpy(spreading.points.data() + axis * (count + 2), bad, sizeof bad, cudaMemcpyDefault);
  ASSERT_TRUE(done(spreading.prepare()));
  EXPECT_GT(nans(), 0) << "with points that are not finite";
}

TEST_F(Misuse, SpreadAndInterpGiveNaNsForABadWorkspaceOrBadPoints) {
  for (const auto& [dims, side, count, width] : {std::tuple{3, 32, 100, 4},
                                                 {1, 4096, 9'000'000, 4},
                                                 {2, 64, 400'000, 9},
                                                 {3, 32, 100'000, 16},
                                                 {3, 40, 3'300'000, 6}}) {
    misuse_spread<float, false>(dims, side, count, width);
    misuse_spread<double, false>(dims, side, count, width);
    misuse_spread<float, true>(dims, side, count, width);
    misuse_spread<double, true>(dims, side, count, width);
  }
}

TEST_F(Misuse, PointsManyPeriodsAwaySpreadAsTheirImagesDo) {
  const Spreading<double> near(1, 64, 1, 6);
  const Spreading<double> far(1, 64, 1, 6);
  for (const auto& [spreading, x] : {std::pair{&near, 0.3125}, {&far, 0.3125 - 0x1p20}}) {
    cudaMemcpy(spreading->points.data(), &x, sizeof x, cudaMemcpyDefault);
    ASSERT_TRUE(done(spreading->prepare()) && done(spreading->run()));
  }
  EXPECT_EQ(far.grid.read(), near.grid.read());
}

TEST_F(Misuse, TheChecksWaitForNothing) {
  const Spreading<float> spreading(3, 32, 100'000, 8);
  const Matrices<float> matrices(600, 2);
  const Guarded offsets(std::vector<int64_t>{0, 3, 9});
  const auto enqueue_all = [&] {
    EXPECT_EQ(spreading.prepare(), ASSAY_CALL_SUCCESS);
    EXPECT_EQ(spreading.run(), ASSAY_CALL_SUCCESS);
    EXPECT_EQ(matrices.solve(), ASSAY_CALL_SUCCESS);
    EXPECT_EQ(assay_reduce(type_of<float>, ASSAY_OPERATOR_SUM, 2, 9, 1, matrices.diagonal.data(),
                           offsets.data(), matrices.values.data(), nullptr, 0, nullptr),
              ASSAY_CALL_SUCCESS);
  };
  enqueue_all();  // This loads the kernels.
  assay::test::StreamGate gate(nullptr);
  enqueue_all();
  EXPECT_TRUE(gate.open());
}

}  // namespace
