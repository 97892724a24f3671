// A rule that a variant broke, and the detector that found it.
#pragma once

#include "model/detectors.hpp"

#include <string>

namespace assay {

struct Violation {
  std::string detector;
  std::string reason;
  /// The variant changed state that it does not own, so the worker can no longer be trusted.
  bool taints_worker = false;
};

}  // namespace assay
