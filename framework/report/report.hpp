// Results as the user sees them.
#pragma once

#include "analysis/verdict.hpp"
#include "report/render/document.hpp"

namespace assay {

std::string report_text(const Results& results, Format format);

/// Formats one table with no surrounding text.
std::string table_text(const Table& table, Format format);

}  // namespace assay
