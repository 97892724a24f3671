// Reports for other programs.
#pragma once

#include "analysis/verdict.hpp"
#include "report/render/document.hpp"

namespace assay {

/// Returns the results file with the verdicts and the status of each claim added.
std::string json_report(const Results& results, const std::vector<Verdict>& verdicts);

/// Returns a list with one object per row, keyed by the column titles.
std::string json_rows(const Table& table);

}  // namespace assay
