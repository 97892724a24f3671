// Counts the bytes that all threads allocate through the malloc family, which includes `new`.
#pragma once

#include "worker/device/device.hpp"

namespace assay {

MemoryUse meter_heap(const Device::Work& work);

}  // namespace assay
