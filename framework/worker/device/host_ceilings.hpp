// Measures the CPU's memory bandwidth and its rate of fused multiply-adds.
#pragma once

#include "model/device_facts.hpp"

namespace assay {

Ceilings measure_host_ceilings();

}  // namespace assay
