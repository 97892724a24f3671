// Verdicts in words, with their evidence.
#pragma once

#include "analysis/verdict.hpp"
#include "report/render/document.hpp"

namespace assay {

/// Returns the verdict and its reasons, in a few sentences.
std::string verdict_text(const Results& results, const Verdict& verdict);

/// Writes the top of a page: the verdicts in words, or a summary if there are many.
void write_verdict_leads(Document& document, const Results& results,
                         const std::vector<Verdict>& verdicts);

/// Writes the noise that the controls showed, then each verdict's table of rivals, and its text
/// unless the top of the page has it. On a terminal, a summary of many verdicts comes last.
void write_verdicts(Document& document, const Results& results,
                    const std::vector<Verdict>& verdicts);

}  // namespace assay
