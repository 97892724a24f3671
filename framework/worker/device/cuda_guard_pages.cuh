// Allocates device memory between guard pages, using the driver's virtual memory API.
#pragma once

#include "worker/device/device.hpp"

#include <assay/cuda/launch.cuh>

#include <cuda.h>
#include <dlfcn.h>

#include <map>

namespace assay {

/// Mapping is slow, so small allocations are cached for the next case.
class CudaGuardPages {
 public:
  explicit CudaGuardPages(int gpu) {
    properties_.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties_.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    properties_.location.id = gpu;
    int supported = 0;
    if (attribute_ == nullptr || granularity_ == nullptr ||
        attribute_(&supported, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, gpu) !=
            CUDA_SUCCESS ||
        supported == 0) {
      return;
    }
    check(granularity_(&page_, &properties_, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
  }

  bool supported() const { return page_ != 0; }

  std::span<std::byte> allocate(std::size_t bytes) {
    bytes = ceil_div(bytes, page_) * page_;
    if (const auto spare = spares_.find(bytes); spare != spares_.end()) {
      spare_bytes_ -= bytes;
      return {spares_.extract(spare).mapped(), bytes};
    }
    CUmemGenericAllocationHandle memory{};
    check(create_(&memory, bytes, &properties_, 0));
    CUdeviceptr all = 0;
    CUresult result = reserve_(&all, bytes + 2 * guard_bytes(), page_, 0, 0);
    if (result == CUDA_SUCCESS) result = map_(all + guard_bytes(), bytes, 0, memory, 0);
    check(release_(memory));  // The mapping, if there is one, keeps the memory alive.
    check(result);
    const CUmemAccessDesc access{properties_.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    check(set_access_(all + guard_bytes(), bytes, &access, 1));
    return {reinterpret_cast<std::byte*>(all + guard_bytes()), bytes};
  }

  void release(std::span<std::byte> pages) {
    if (pages.size() <= max_spare_bytes / 8 && spare_bytes_ + pages.size() <= max_spare_bytes) {
      spare_bytes_ += pages.size();
      spares_.emplace(pages.size(), pages.data());
      return;
    }
    const auto begin = reinterpret_cast<CUdeviceptr>(pages.data());
    cudaDeviceSynchronize();  // Unlike cudaFree, unmapping may not wait for running kernels.
    unmap_(begin, pages.size());
    free_(begin - guard_bytes(), pages.size() + 2 * guard_bytes());
  }

 private:
  static constexpr std::size_t max_spare_bytes = 128 << 20;

  static void check(CUresult result) {
    if (result == CUDA_SUCCESS) return;
    throw Error(
        result == CUDA_ERROR_OUT_OF_MEMORY ? ASSAY_UNAVAILABLE : ASSAY_FAILED,
        concat("CUDA driver error ", static_cast<int>(result), " while mapping guard pages"));
  }

  std::size_t guard_bytes() const { return ceil_div(guard_page_bytes, page_) * page_; }

  // These are looked up at run time, so that the module can load and report a missing driver.
#define ASSAY_FROM_DRIVER(member, function) \
  decltype(&function) member = reinterpret_cast<decltype(&function)>(dlsym(driver_, #function))
  void* driver_ = dlopen("libcuda.so.1", RTLD_NOW);
  ASSAY_FROM_DRIVER(attribute_, cuDeviceGetAttribute);
  ASSAY_FROM_DRIVER(granularity_, cuMemGetAllocationGranularity);
  ASSAY_FROM_DRIVER(create_, cuMemCreate);
  ASSAY_FROM_DRIVER(reserve_, cuMemAddressReserve);
  ASSAY_FROM_DRIVER(map_, cuMemMap);
  ASSAY_FROM_DRIVER(set_access_, cuMemSetAccess);
  ASSAY_FROM_DRIVER(release_, cuMemRelease);
  ASSAY_FROM_DRIVER(unmap_, cuMemUnmap);
  ASSAY_FROM_DRIVER(free_, cuMemAddressFree);
#undef ASSAY_FROM_DRIVER

  CUmemAllocationProp properties_{};
  std::size_t page_ = 0;
  std::multimap<std::size_t, std::byte*> spares_;
  std::size_t spare_bytes_ = 0;
};

}  // namespace assay
