// A scan is enqueued on the caller's stream and returns at once. The plugins are called through
// their C ABI.
#include "support/stream_gate.hpp"
#include "worker/load/plugin.hpp"

#include <assay/problem.hpp>

#include <gtest/gtest.h>

#include <filesystem>
#include <numeric>

namespace assay::test {
namespace {

constexpr std::int64_t n = 3'000'001;

/// The items start one past an aligned address.
class ScanStreamsOnGpu : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess) GTEST_SKIP() << "there is no GPU here";
    const auto plugins =
        std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../lib/assay/plugins";
    variant_ = load_variant(plugins / concat("scan/", GetParam(), ".so"));
    ASSERT_EQ(cudaMalloc(&memory_, 4 * (n + 1)), cudaSuccess);
    ASSERT_EQ(cudaMallocHost(&input_, 4 * n), cudaSuccess);
    for (cudaStream_t* made : {&stream, &other})
      ASSERT_EQ(cudaStreamCreateWithFlags(made, cudaStreamNonBlocking), cudaSuccess);

    problem_.add_buffer("values", ASSAY_I32, ASSAY_IN_OUT, {n}).data = memory_ + 1;
    problem_.add_integer("n", n);
    problem_.add_text("op", "sum");
    problem_.add_integer("exclusive", 0);
    problem_.add_real("initial", 0);
    problem_.add_integer("has_initial", 0);
    call_ = {.size = sizeof call_, .problem = &problem_.get()};
    std::uint64_t bytes = 0;
    call_plugin(variant_.workspace_bytes, &call_, &bytes);
    call_plugin(variant_.create, &call_, &plan_);
    ASSERT_EQ(cudaMalloc(&call_.workspace, bytes), cudaSuccess);
    call_.workspace_bytes = bytes;
    scan(stream);  // Loads the kernels, for which CUDA may wait.
    ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  }

  void TearDown() override {
    if (plan_ == nullptr) return;
    variant_.destroy(plan_);
    cudaFree(call_.workspace);
    cudaFree(memory_);
    cudaFreeHost(input_);
    cudaStreamDestroy(stream);
    cudaStreamDestroy(other);
  }

  void upload(int value, cudaStream_t on) {
    std::fill_n(input_, n, value);
    EXPECT_EQ(cudaMemcpyAsync(memory_ + 1, input_, 4 * n, cudaMemcpyDefault, on), cudaSuccess);
  }

  void scan(cudaStream_t on) {
    call_.stream = on;
    call_plugin(variant_.run, plan_, &call_);
  }

  bool holds_the_scan(cudaStream_t on) const {
    std::vector<int> expected(n);
    std::vector<int> actual(n);
    cudaMemcpyAsync(actual.data(), memory_ + 1, 4 * n, cudaMemcpyDefault, on);
    std::partial_sum(input_, input_ + n, expected.begin());
    return cudaStreamSynchronize(on) == cudaSuccess && actual == expected;
  }

  cudaStream_t stream = nullptr;
  cudaStream_t other = nullptr;

 private:
  assay_variant variant_{};
  ProblemBuilder problem_;
  assay_call call_{};
  void* plan_ = nullptr;
  int* memory_ = nullptr;
  int* input_ = nullptr;
};

INSTANTIATE_TEST_SUITE_P(, ScanStreamsOnGpu,
                         testing::Values("lookback", "deterministic", "reduce_then_scan",
                                         "scan_then_propagate", "cub"),
                         [](const auto& test) { return test.param; });

TEST_P(ScanStreamsOnGpu, ReturnsAtOnceOnTheDefaultStreamAndANonBlockingOne) {
  for (cudaStream_t on : {cudaStream_t{}, stream}) {
    StreamGate gate(on);
    upload(on == nullptr ? 1 : 2, on);
    scan(on);
    EXPECT_TRUE(gate.open());
    EXPECT_TRUE(holds_the_scan(on));
  }
}

TEST_P(ScanStreamsOnGpu, WaitsBehindAnotherStreamsEvent) {
  cudaEvent_t uploaded = nullptr;
  ASSERT_EQ(cudaEventCreate(&uploaded), cudaSuccess);
  StreamGate gate(other);
  upload(3, other);
  cudaEventRecord(uploaded, other);
  cudaStreamWaitEvent(stream, uploaded);
  scan(stream);
  EXPECT_EQ(cudaStreamQuery(stream), cudaErrorNotReady);
  EXPECT_TRUE(gate.open());
  EXPECT_TRUE(holds_the_scan(stream));
  cudaEventDestroy(uploaded);
}

TEST_P(ScanStreamsOnGpu, IsReplayedFromAGraphOnNewData) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
  scan(stream);
  ASSERT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
  ASSERT_EQ(cudaGraphInstantiate(&runnable, graph), cudaSuccess);
  for (const int value : {4, 5}) {
    upload(value, stream);
    EXPECT_EQ(cudaGraphLaunch(runnable, stream), cudaSuccess);
    EXPECT_TRUE(holds_the_scan(stream));
  }
  cudaGraphExecDestroy(runnable);
  cudaGraphDestroy(graph);
}

}  // namespace
}  // namespace assay::test
