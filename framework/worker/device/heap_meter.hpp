// Counts what any thread of this process takes from malloc and its kin, and so from `new`.
#pragma once

#include "worker/device/device.hpp"

namespace assay {

MemoryUse meter_heap(const Device::Work& work);

}  // namespace assay
