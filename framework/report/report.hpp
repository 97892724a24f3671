// Results as the user sees them.
#pragma once

#include "analysis/status.hpp"
#include "analysis/verdict.hpp"
#include "report/render/document.hpp"

namespace assay {

/// The policy says what fails a JUnit report.
std::string report_text(const Results& results, Format format, const ExitPolicy& policy = {});

/// Formats one table with no surrounding text.
std::string table_text(const Table& table, Format format);

}  // namespace assay
