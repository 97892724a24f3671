// Verdicts in words, with their evidence.
#pragma once

#include "analysis/verdict.hpp"
#include "report/render/document.hpp"

namespace assay {

/// The verdict and its grounds, in a few sentences.
std::string verdict_text(const Results& results, const Verdict& verdict);

/// For the top of a page: a few verdicts in words, or a tally of many.
void write_verdict_leads(Document& document, const Results& results,
                         const std::vector<Verdict>& verdicts);

/// What the controls say of the noise, then each verdict with its table of rivals, and its words
/// unless the top of the page has them. On a terminal, a tally of many comes last.
void write_verdicts(Document& document, const Results& results,
                    const std::vector<Verdict>& verdicts);

}  // namespace assay
