#include "linkable/device.hpp"

#include <assay/cuda/launch.cuh>

#include "linkable/call.hpp"

namespace assay::library {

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
  const cudaError_t status = cudaMallocAsync(&memory, bytes, stream);
  if (status == cudaErrorMemoryAllocation || status == cudaErrorNotSupported) {
    cudaGetLastError();
    throw Refusal{ASSAY_CALL_ALLOCATION_FAILED, concat("cannot allocate a workspace of ", bytes,
                                                       " bytes: ", cudaGetErrorString(status))};
  }
  cuda::check(status);
  return memory;
}

void release(void* memory, cudaStream_t stream) noexcept { cudaFreeAsync(memory, stream); }

}  // namespace assay::library
