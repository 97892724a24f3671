// What a detector has against a variant.
#pragma once

#include "model/detectors.hpp"

#include <string>

namespace assay {

struct Violation {
  std::string detector;
  std::string reason;
  bool taints_worker =
      false;  ///< It changed what is not its own, so the worker is not to be trusted.
};

}  // namespace assay
