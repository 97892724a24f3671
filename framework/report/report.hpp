// Results as the user sees them.
#pragma once

#include "report/document.hpp"
#include "verdict/verdict.hpp"

namespace assay {

/// JSON is the results file's, with the verdicts added.
std::string report_text(const Results& results, Format format);

/// A list of objects, one a row, keyed by the columns' titles.
std::string json_rows(const Table& table);

}  // namespace assay
