// What an experiment measures without a clock, such as an error.
#pragma once

#include "model/results.hpp"
#include "report/render/document.hpp"

namespace assay {

/// For each group of cases that is only checked, a table of the measure that it plots.
void write_untimed_groups(Document& document, const Results& results);

}  // namespace assay
