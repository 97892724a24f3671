// Reports for other programs.
#pragma once

#include "analysis/verdict.hpp"
#include "report/render/document.hpp"

namespace assay {

/// The results file, with the verdicts and the claims' standings added.
std::string json_report(const Results& results, const std::vector<Verdict>& verdicts);

/// A list of objects, one a row, keyed by the columns' titles.
std::string json_rows(const Table& table);

}  // namespace assay
