#include "linkable/device.hpp"

#include <assay/cuda/launch.cuh>

#include "linkable/call.hpp"

#include <memory>

namespace assay::library {
namespace {

void require_allocated(cudaError_t status, size_t bytes) {
  if (status == cudaErrorMemoryAllocation || status == cudaErrorNotSupported) {
    cudaGetLastError();
    throw Refusal{ASSAY_CALL_ALLOCATION_FAILED, concat("cannot allocate a workspace of ", bytes,
                                                       " bytes: ", cudaGetErrorString(status))};
  }
  cuda::check(status);
}

}  // namespace

bool device_can_reach(const void* pointer) {
  cudaPointerAttributes attributes{};
  cuda::check(cudaPointerGetAttributes(&attributes, pointer));
  if (attributes.type != cudaMemoryTypeUnregistered && attributes.devicePointer == nullptr) {
    // A thread has no context until a call needs one, and no memory is mapped until then. This call
    // sets one up, keeps any current context, and is allowed during stream capture.
    std::size_t ignored = 0;
    cuda::check(cudaDeviceGetLimit(&ignored, cudaLimitStackSize));
    cuda::check(cudaPointerGetAttributes(&attributes, pointer));
  }
  return attributes.type == cudaMemoryTypeUnregistered
             ? cuda::attribute(cudaDevAttrPageableMemoryAccess) != 0
             : attributes.devicePointer != nullptr;
}

void* allocate(size_t bytes, cudaStream_t stream) {
  void* memory = nullptr;
  require_allocated(cudaMallocAsync(&memory, bytes, stream), bytes);
  return memory;
}

void release(void* memory, cudaStream_t stream) noexcept { cudaFreeAsync(memory, stream); }

void* allocate_now(size_t bytes) {
  void* memory = nullptr;
  require_allocated(cudaMalloc(&memory, bytes), bytes);
  return memory;
}

void release_now(void* memory) noexcept { cudaFree(memory); }

int current_device() {
  int device = 0;
  cuda::check(cudaGetDevice(&device));
  return device;
}

void on_own_stream(const std::function<void(cudaStream_t)>& enqueue) {
  cudaStream_t created = nullptr;
  cuda::check(cudaStreamCreateWithFlags(&created, cudaStreamNonBlocking));
  const std::unique_ptr<CUstream_st, decltype(&cudaStreamDestroy)> stream(created,
                                                                          cudaStreamDestroy);
  enqueue(created);
  cuda::check(cudaStreamSynchronize(created));
}

}  // namespace assay::library
