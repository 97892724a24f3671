// Reports which variant is the fastest where, by the same paired ratios and rule as the verdicts.
#pragma once

#include "analysis/verdict.hpp"
#include "report/render/document.hpp"

namespace assay {

/// For each operation and device with two variants or more, writes a table of its named cases, or a
/// summary and a map of its drawn ones.
void write_winners(Document& document, const Results& results,
                   const std::vector<Verdict>& verdicts);

/// Returns text such as "a is the fastest on 4 of 6 cases.", or nothing if no variants competed.
std::string winners_text(const Results& results);

}  // namespace assay
