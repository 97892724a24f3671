// The uses of <assay/cuda/reduce.cuh> and <assay/cuda/scan.cuh> that no variant makes: odd blocks
// and grids, long vectors, items of odd sizes, and operators with state.
#include "../../examples/kernels/support.cuh"

#include <assay/cuda/reduce.cuh>
#include <assay/cuda/scan.cuh>

#include <gtest/gtest.h>

#include <numeric>

namespace {

using namespace assay::cuda;

class Headers : public testing::Test {
  void SetUp() override {
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess) GTEST_SKIP() << "there is no GPU here";
  }
};

template <class T>
std::vector<T> on_host(const std::shared_ptr<T>& values, std::size_t count) {
  std::vector<T> copy(count);
  check(cudaMemcpy(copy.data(), values.get(), count * sizeof(T), cudaMemcpyDefault));
  return copy;
}

/// Thread t gives t + c + 1 to component c.
__global__ void sum_places(bool by_warps, Meeting<long> meeting, int length, long* sums) {
  const auto own = [&](int c) {
    return meeting.block() * threads_in_block() + thread_in_block() + c + 1;
  };
  const auto store = [&](int c, long total) { sums[c] += total; };
  by_warps ? reduce_in_last_warp(meeting, assay::Sum<long>{}, length, own, store)
           : reduce_in_last_block(meeting, assay::Sum<long>{}, length, own, store);
}

TEST_F(Headers, ReductionsTakeAnyShapeAndLengthAndCanBeRepeated) {
  constexpr int length = 37;
  for (const bool by_warps : {false, true}) {
    for (const Shape shape : {Shape{1, 1}, Shape{1, 1024}, Shape{7, 10, 0, 10, 3}, Shape{70, 33},
                              Shape{2, 16, 0, 16, 2}}) {
      const long blocks = shape.blocks * shape.blocks_y;
      const long threads = blocks * shape.threads * shape.threads_y;
      const auto zeros = on_device(std::vector<char>(Meeting<long>::bytes(32 * blocks, length)));
      const auto sums = on_device(std::vector<long>(length));
      for (int launch = 0; launch < 2; ++launch)
        Stream(nullptr).launch(sum_places, shape, by_warps, Meeting<long>(zeros.get()), length,
                               sums.get());
      std::vector<long> expected;
      for (int c = 0; c < length; ++c) expected.push_back(threads * (threads + 1 + 2 * c));
      EXPECT_EQ(on_host(sums, length), expected) << threads << " threads, by warps: " << by_warps;
    }
  }
}

/// Composes maps x -> a x + b modulo a prime, and counts them.

struct Modular {
  struct Item {
    int a, b, count;
    bool operator==(const Item&) const = default;
  };
  __host__ __device__ Item operator()(Item f, Item g) const {
    return {f.a * g.a % prime, (g.a * f.b + g.b) % prime, f.count + g.count};
  }
  int prime;
};

template <class Op>
void expect_scan(Op op, const std::vector<typename Op::Item>& items, std::int64_t rows,
                 const std::vector<int>& offsets = {}) {
  const auto n = std::ssize(items);
  std::vector expected = items;
  for (std::int64_t row = 0; row < rows; ++row) {
    const auto start = [&](std::int64_t r) {
      return expected.begin() + (offsets.empty() ? r * n / rows : offsets[r]);
    };
    std::partial_sum(start(row), start(row + 1), start(row), op);
  }
  const auto values = on_device(items);
  const auto starts = on_device(offsets);
  const Scanner scanner(op, n, rows, offsets.empty() ? nullptr : starts.get());
  const auto workspace = on_device(std::vector<char>(scanner.workspace_bytes(), -1));
  scanner.inclusive(values.get(), values.get(), workspace.get(), nullptr);
  EXPECT_TRUE(on_host(values, n) == expected) << sizeof items[0] << " bytes, " << rows << " rows";
}

template <class Op, class Make>
void expect_scans(Op op, Make make) {
  std::vector<typename Op::Item> items;
  for (int i = 0; i < 60'000; ++i) items.push_back(make(i));
  for (const int rows : {1, 2, 20'000}) expect_scan(op, items, rows);
  expect_scan(op, items, 5, {0, 0, 17, 18, 50'001, 60'000});
}

TEST_F(Headers, ScansTakeItemsOfAnySizeAndOperatorsWithState) {
  using Item = Modular::Item;
  expect_scans(assay::WithIdentity{Modular{251}, Item{1, 0, 0}}, [](int i) {
    return Item{1 + i % 250, i % 7, 1};
  });
  expect_scans(assay::Sum<unsigned char>{},
               [](int i) { return static_cast<unsigned char>(i % 11); });
}

}  // namespace
