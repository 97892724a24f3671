// The promises of <assay/transpose.h>.
#include <assay/transpose.h>

#include "support/stream_gate.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <thread>

namespace {

using testing::HasSubstr;
using testing::internal::CaptureStderr;
using testing::internal::GetCapturedStderr;

constexpr auto row_major = ASSAY_TRANSPOSE_ROW_MAJOR;
constexpr auto success = ASSAY_CALL_SUCCESS;

/// A matrix of its own places, with a workspace and a stream. Neither buffer is aligned to spare.
class Job {
 public:
  Job(std::int64_t height, std::int64_t width) : rows(height), cols(width), input_(height * width) {
    EXPECT_EQ(assay_transpose_workspace_bytes(row_major, rows, cols, 4, &workspace_bytes), success);
    EXPECT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
    EXPECT_EQ(cudaMalloc(&memory_, 5 + 4 * input_.size() + workspace_bytes), cudaSuccess);
    data = memory_ + 4;
    workspace = memory_ + 5 + 4 * input_.size();
    std::iota(input_.begin(), input_.end(), 0);
    upload();
  }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() {
    cudaFree(memory_);
    cudaStreamDestroy(stream);
  }

  void upload() {
    cudaMemcpyAsync(data, input_.data(), 4 * input_.size(), cudaMemcpyDefault, stream);
  }
  assay_call_status run(int verbosity = 0) const {
    return assay_transpose(row_major, rows, cols, 4, data, workspace, workspace_bytes, stream,
                           verbosity);
  }

  bool is_untouched() const { return download() == input_; }
  bool is_transposed() const {
    const std::vector<std::uint32_t> result = download();
    for (std::int64_t i = 0; i < rows * cols; ++i) {
      if (result[i] != i % rows * cols + i / rows) return false;
    }
    return true;
  }

  std::int64_t rows;
  std::int64_t cols;
  void* data = nullptr;
  void* workspace = nullptr;
  std::size_t workspace_bytes = 0;
  cudaStream_t stream = nullptr;

 private:
  std::vector<std::uint32_t> download() const {
    std::vector<std::uint32_t> result(input_.size());
    cudaMemcpyAsync(result.data(), data, 4 * result.size(), cudaMemcpyDefault, stream);
    EXPECT_EQ(cudaStreamSynchronize(stream), cudaSuccess);
    return result;
  }

  std::vector<std::uint32_t> input_;
  char* memory_ = nullptr;
};

class TransposeApiOnGpu : public testing::Test {
 protected:
  void SetUp() override {
    if (cudaGetDeviceCount(&devices) != cudaSuccess) GTEST_SKIP() << "there is no GPU here";
  }

  int devices = 0;
};

TEST(TransposeApi, RefusesBadArgumentsWithTheCause) {
  alignas(16) static char fake[64];
  const auto refusal = [](int layout, std::int64_t rows, std::size_t size, void* data,
                          void* workspace, std::size_t bytes) {
    const auto status = assay_transpose(static_cast<assay_transpose_layout>(layout), rows, 3, size,
                                        data, workspace, bytes, nullptr, 0);
    return std::to_string(status) + " " + assay_transpose_message();
  };
  EXPECT_THAT(refusal(101, 2, 4, fake, nullptr, 0), HasSubstr("1 layout is 101"));
  EXPECT_THAT(refusal(0, -2, 4, fake, nullptr, 0), HasSubstr("1 the matrix is -2 x 3"));
  EXPECT_THAT(refusal(0, INT64_MAX, 4, fake, nullptr, 0), HasSubstr("at most 2^40 elements"));
  EXPECT_THAT(refusal(0, 2, 3, fake, nullptr, 0), HasSubstr("1 element_bytes is 3"));
  EXPECT_EQ(refusal(0, 2, 4, nullptr, nullptr, 0), "1 matrix is NULL");
  EXPECT_EQ(refusal(0, 2, 4, fake + 2, nullptr, 0), "1 matrix is not aligned to 4 bytes");
  EXPECT_THAT(refusal(0, 2, 4, fake, nullptr, 9), HasSubstr("1 workspace is NULL with 9 bytes"));
  EXPECT_THAT(refusal(0, 20'000'000, 4, fake + 32, fake, 9),
              HasSubstr("2 the workspace has 9 bytes"));
  EXPECT_EQ(refusal(0, 20'000'000, 4, fake, fake + 8, 1 << 30),
            "1 the workspace overlaps the matrix");
  EXPECT_EQ(refusal(0, 0, 4, nullptr, nullptr, 0), "0 ");
}

TEST(TransposeApi, PrintsErrorsFromVerbosityOne) {
  for (const int verbosity : {0, 1}) {
    CaptureStderr();
    assay_transpose(row_major, 2, 3, 4, nullptr, nullptr, 0, nullptr, verbosity);
    EXPECT_EQ(GetCapturedStderr(), verbosity == 0 ? "" : "assay_transpose: matrix is NULL\n");
  }
}

TEST_F(TransposeApiOnGpu, PrintsThePathAtVerbosityTwo) {
  const Job job(64, 64);
  for (const int verbosity : {0, 1, 2}) {
    CaptureStderr();
    EXPECT_EQ(job.run(verbosity), success);
    EXPECT_EQ(GetCapturedStderr().find("64 x 64 of 4 bytes by ") != std::string::npos,
              verbosity == 2);
  }
  EXPECT_TRUE(job.is_transposed());
}

TEST_F(TransposeApiOnGpu, TakesColumnMajorAndAllocatesItsOwnWorkspace) {
  const Job job(3001, 4003);
  EXPECT_EQ(assay_transpose(ASSAY_TRANSPOSE_COLUMN_MAJOR, job.cols, job.rows, 4, job.data, nullptr,
                            0, job.stream, 1),
            success);
  EXPECT_TRUE(job.is_transposed());
}

TEST_F(TransposeApiOnGpu, WorksWithRoomForOneRowOrColumn) {
  for (const auto& [rows, cols] :
       {std::pair{600, 1000}, {1009, 401}, {3, 60'000}, {60'001, 7}, {3000, 7001}, {999, 999}}) {
    Job job(rows, cols);
    job.workspace_bytes =
        std::min<std::size_t>(job.workspace_bytes, 4 * std::max(rows, cols) + 255);
    EXPECT_EQ(job.run(1), success);
    EXPECT_TRUE(job.is_transposed()) << rows << " x " << cols;
  }
}

TEST_F(TransposeApiOnGpu, ARefusedCallLeavesTheDataUntouched) {
  Job job(3001, 4003);  // A matrix that fits in shared memory would need no workspace.
  job.workspace_bytes = 4 * job.cols - 1;
  EXPECT_EQ(job.run(), ASSAY_CALL_WORKSPACE_TOO_SMALL);
  // The workspace of a matrix this size fits on no card.
  EXPECT_EQ(assay_transpose(row_major, 1 << 19, 1 << 21, 16, static_cast<char*>(job.data) + 12,
                            nullptr, 0, job.stream, 0),
            ASSAY_CALL_ALLOCATION_FAILED);
  EXPECT_TRUE(job.is_untouched());
}

TEST_F(TransposeApiOnGpu, AnOlderErrorOfTheCallersIsNeitherReportedNorCleared) {
  const Job job(30, 50);
  ASSERT_EQ(cudaSetDevice(devices), cudaErrorInvalidDevice);
  EXPECT_EQ(job.run(), success);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
  EXPECT_TRUE(job.is_transposed());
}

TEST_F(TransposeApiOnGpu, IsCapturedInAGraphThatAllocatesNothing) {
  for (const auto& [rows, cols] :
       {std::pair(1201, 2003), std::pair(500'009, 7), std::pair(999, 999)}) {
    Job job(rows, cols);
    cudaGraph_t graph = nullptr;
    ASSERT_EQ(cudaStreamBeginCapture(job.stream, cudaStreamCaptureModeGlobal), cudaSuccess);
    EXPECT_EQ(job.run(1), success);
    ASSERT_EQ(cudaStreamEndCapture(job.stream, &graph), cudaSuccess);
    EXPECT_TRUE(job.is_untouched());

    // A graph with allocation nodes cannot be cloned.
    cudaGraph_t clone = nullptr;
    ASSERT_EQ(cudaGraphClone(&clone, graph), cudaSuccess);
    cudaGraphExec_t runnable = nullptr;
    ASSERT_EQ(cudaGraphInstantiate(&runnable, clone), cudaSuccess);
    for (int replay = 0; replay < 2; ++replay) {
      job.upload();
      EXPECT_EQ(cudaGraphLaunch(runnable, job.stream), cudaSuccess);
      EXPECT_TRUE(job.is_transposed());
    }
    cudaGraphExecDestroy(runnable);
    cudaGraphDestroy(clone);
    cudaGraphDestroy(graph);
  }
}

TEST_F(TransposeApiOnGpu, ReturnsWhileItsStreamIsHeld) {
  Job job(1201, 2003);
  ASSERT_EQ(job.run(), success);  // Loads the kernels.
  job.upload();
  assay::test::StreamGate gate(job.stream);
  EXPECT_EQ(job.run(), success);
  EXPECT_TRUE(gate.open());
  EXPECT_TRUE(job.is_transposed());
}

TEST_F(TransposeApiOnGpu, IsSafeOnManyThreadsStreamsAndDevicesAtOnce) {
  std::vector<std::jthread> threads;
  threads.reserve(8);
  for (int thread = 0; thread < 8; ++thread) {
    threads.emplace_back([thread, this] {
      ASSERT_EQ(cudaSetDevice(thread % devices), cudaSuccess);
      Job job(thread < 3 ? 3 + 11 * thread : 701 * thread, thread < 3 ? 1'000'003 : 3001);
      for (int turn = 0; turn < 200; ++turn) {
        ASSERT_EQ(job.run(), success);
        std::swap(job.rows, job.cols);
      }
      ASSERT_EQ(job.run(), success);
      EXPECT_TRUE(job.is_transposed());
    });
  }
}

}  // namespace
