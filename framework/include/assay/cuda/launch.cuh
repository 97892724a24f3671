// Checked kernel launches and the index helpers that go with them.
#pragma once

#include <assay/error.hpp>
#include <assay/portable.hpp>

#include <cuda_runtime.h>

#include <algorithm>
#include <limits>
#include <type_traits>

namespace assay::cuda {

inline constexpr int warp_threads = 32;
inline constexpr unsigned whole_warp = 0xffffffffU;

/// Throws unless `status` is success. The machine's limitations throw ASSAY_UNAVAILABLE.
[[gnu::noinline]] inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  const char* cause = status == cudaErrorNoKernelImageForDevice
                          ? "was built for another GPU (see CMAKE_CUDA_ARCHITECTURES); "
                      : status == cudaErrorUnsupportedPtxVersion
                          ? "was built by a toolkit newer than the driver; "
                          : "";
  cudaGetLastError();
  throw Error(
      *cause != 0 || status == cudaErrorMemoryAllocation ? ASSAY_UNAVAILABLE : ASSAY_FAILED,
      concat(cause, "CUDA error ", static_cast<int>(status), ": ", cudaGetErrorString(status)));
}

/// Returns an attribute of the current device.
inline int attribute(cudaDeviceAttr which) {
  int device = 0;
  int value = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&value, which, device));
  return value;
}

struct Shape {
  std::int64_t blocks;
  int threads;
  std::size_t shared_bytes = 0;
  int threads_y = 1;
  int blocks_y = 1;
  bool cooperative = false;  ///< All the blocks run at once, and so can wait for each other.
  bool one_cluster = false;  ///< The grid is one cluster of up to 8 blocks. This needs Hopper.
};

/// Gives one thread per item, up to the grid limit, to a kernel that loops over grid_stride(count).
inline Shape thread_per_item(std::int64_t count, int threads = 256) {
  return {std::min<std::int64_t>(ceil_div<std::int64_t>(count, threads), 1 << 30), threads};
}

/// Enqueues work on a stream that the caller owns.
class Stream {
 public:
  explicit Stream(void* handle) : handle_(static_cast<cudaStream_t>(handle)) {}
  cudaStream_t get() const { return handle_; }

  /// A launch of no blocks does nothing.
  template <class... Parameters, class... Arguments>
  void launch(void (*kernel)(Parameters...), Shape shape, const Arguments&... arguments) const {
    if (shape.blocks == 0) return;
    if (shape.blocks > std::numeric_limits<int>::max()) {
      unsupported("needs ", shape.blocks, " blocks, more than a launch can have");
    }
    if (shape.shared_bytes > opt_in_above_bytes) allow_shared_bytes(kernel, shape.shared_bytes);
    cudaLaunchAttribute together{};
    together.id =
        shape.one_cluster ? cudaLaunchAttributeClusterDimension : cudaLaunchAttributeCooperative;
    if (shape.one_cluster) {
      together.val.clusterDim = {static_cast<unsigned>(shape.blocks),
                                 static_cast<unsigned>(shape.blocks_y), 1};
    } else {
      together.val.cooperative = 1;
    }
    // This returns its own status. After <<<>>>, the last error could be an older call's.
    const cudaLaunchConfig_t config{
        dim3(static_cast<unsigned>(shape.blocks), static_cast<unsigned>(shape.blocks_y)),
        dim3(static_cast<unsigned>(shape.threads), static_cast<unsigned>(shape.threads_y)),
        shape.shared_bytes,
        handle_,
        &together,
        shape.cooperative || shape.one_cluster ? 1U : 0U};
    check(cudaLaunchKernelEx(&config, kernel, arguments...));
  }

  template <class T>
  void copy(Span<T> to, const std::type_identity_t<T>* from) const {
    if (!to.empty())
      check(cudaMemcpyAsync(to.data(), from, to.bytes(), cudaMemcpyDefault, handle_));
  }

  template <class T>
  void zero(Span<T> span) const {
    if (!span.empty()) check(cudaMemsetAsync(span.data(), 0, span.bytes(), handle_));
  }

 private:
  /// The limit belongs to the kernel, which other threads may be launching with other sizes. So it
  /// is only ever set to one value, the device's maximum.
  template <class Kernel>
  static void allow_shared_bytes(Kernel kernel, std::size_t bytes) {
    cudaFuncAttributes now{};
    check(cudaFuncGetAttributes(&now, kernel));
    if (bytes <= static_cast<std::size_t>(now.maxDynamicSharedSizeBytes)) return;
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) -
                                   static_cast<int>(now.sharedSizeBytes)));
  }

  // The default limit of 48 KiB includes the kernel's static shared memory.
  static constexpr std::size_t opt_in_above_bytes = 16 << 10;
  cudaStream_t handle_;
};

__device__ inline int lane() { return static_cast<int>(threadIdx.x % warp_threads); }

__device__ inline std::int64_t thread_in_grid() {
  return static_cast<std::int64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
}

/// The calling thread's share of [0, count), for a range-based loop.
class GridStride {
 public:
  __device__ explicit GridStride(std::int64_t count) : at_(thread_in_grid()), count_(count) {}
  __device__ GridStride begin() const { return *this; }
  __device__ std::int64_t end() const { return count_; }
  __device__ bool operator!=(std::int64_t count) const { return at_ < count; }
  __device__ void operator++() { at_ += static_cast<std::int64_t>(gridDim.x) * blockDim.x; }
  __device__ std::int64_t operator*() const { return at_; }

 private:
  std::int64_t at_;
  std::int64_t count_;
};

__device__ inline GridStride grid_stride(std::int64_t count) { return GridStride(count); }

/// The block's dynamic shared memory, aligned to 16 bytes.
template <class T>
__device__ T* dynamic_shared() {
  extern __shared__ __align__(16) unsigned char assay_dynamic_shared[];
  return reinterpret_cast<T*>(assay_dynamic_shared);
}

}  // namespace assay::cuda
