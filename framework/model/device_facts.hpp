// A device's description and measured peak rates.
#pragma once

#include <map>
#include <string>

namespace assay {

/// The peak rates that were measured on a device.
struct Ceilings {
  double bytes_per_s = 0;  ///< Bytes read plus bytes written per second in a large copy.
  double f32_flops_per_s = 0;
  double f64_flops_per_s = 0;
  double read_bytes_per_s = 0;  ///< The read-only bandwidth, which can be higher.
};

struct ClockReading {
  int mhz = 0;  ///< Zero if the device does not say.
  bool throttled = false;
};

struct DeviceFacts {
  std::string model;
  std::map<std::string, std::string> details;
  Ceilings ceilings;
};

}  // namespace assay
