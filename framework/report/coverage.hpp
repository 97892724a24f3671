// Says what a pass is worth: what the drawn cases covered, and where a bound showed little.
#pragma once

#include "model/results.hpp"
#include "report/render/document.hpp"

namespace assay {

void write_coverage(Document& document, const Results& results);

}  // namespace assay
