// Says what a pass is worth: what the drawn cases covered, and where a bound showed little.
#pragma once

#include "model/results.hpp"
#include "report/render/document.hpp"

namespace assay {

void write_coverage(Document& document, const Results& results);

/// Says which detectors did not apply to the variants in Python. write_coverage includes this.
void write_absent_detectors(Document& document, const Results& results);

}  // namespace assay
