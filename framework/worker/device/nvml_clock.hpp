// Reads a GPU's clock, and whether it is throttled, through NVML. The library comes with the
// driver, and its header is missing from some toolkits, so it is loaded by name.
#pragma once

#include "model/device_facts.hpp"

#include <dlfcn.h>

namespace assay {

class NvmlClock {
 public:
  /// NVML numbers the GPUs differently from CUDA, so the GPU is named by its place on the bus.
  explicit NvmlClock(const char* pci_bus_id) {
    if (call("nvmlInit_v2")) call("nvmlDeviceGetHandleByPciBusId_v2", pci_bus_id, &device_);
  }

  /// The reading is empty where NVML cannot be used.
  ClockReading read() const {
    constexpr int sm_clock = 1;
    // A power cap, a hardware slowdown, the two thermal slowdowns and the power brake. An idle GPU
    // and a clock that the user has set are no throttling.
    constexpr unsigned long long throttling = 0x4 | 0x8 | 0x20 | 0x40 | 0x80;
    unsigned mhz = 0;
    unsigned long long reasons = 0;
    if (device_ != nullptr && call("nvmlDeviceGetClockInfo", device_, sm_clock, &mhz))
      call("nvmlDeviceGetCurrentClocksEventReasons", device_, &reasons);
    return {static_cast<int>(mhz), (reasons & throttling) != 0};
  }

 private:
  /// Returns whether the function exists and succeeded.
  template <class... Arguments>
  bool call(const char* name, Arguments... arguments) const {
    void* function = library_ != nullptr ? dlsym(library_, name) : nullptr;
    return function != nullptr &&
           reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
  }

  void* library_ = dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_LOCAL);
  void* device_ = nullptr;
};

}  // namespace assay
