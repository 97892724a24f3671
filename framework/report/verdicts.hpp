// The verdicts of a report, and their evidence.
#pragma once

#include "analysis/verdict.hpp"
#include "report/render/document.hpp"

namespace assay {

/// For an old build of `compare`, this says whether the new one is a regression.
Statement answer_of(const Results& results, const Verdict& verdict);

/// Writes the answers, and what they hold for.
void write_answers(Document& document, const Results& results,
                   const std::vector<Verdict>& verdicts);

/// Writes each verdict's table of rivals. Of a search it shows the cases that were confirmed.
void write_evidence(Document& document, const Results& results,
                    const std::vector<Verdict>& verdicts);

}  // namespace assay
