// Reports an experiment's untimed measures, such as errors.
#pragma once

#include "model/results.hpp"
#include "report/render/document.hpp"

namespace assay {

/// Writes a table of the plotted measure for each group of cases that is only checked.
void write_untimed_groups(Document& document, const Results& results);

}  // namespace assay
