// What is known of a device.
#pragma once

#include <map>
#include <string>

namespace assay {

/// The most that a device was measured to do.
struct Ceilings {
  double bytes_per_s = 0;  ///< Of a large copy: read plus written.
  double f32_flops_per_s = 0;
  double f64_flops_per_s = 0;
  double read_bytes_per_s = 0;  ///< Of reading alone, which can be faster.
};

struct DeviceFacts {
  std::string model;
  std::map<std::string, std::string> details;
  Ceilings ceilings;
};

}  // namespace assay
