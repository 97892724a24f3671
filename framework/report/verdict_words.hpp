// Verdicts in words: the answer and its reason first, and then the grounds.
#pragma once

#include "analysis/verdict.hpp"
#include "report/render/document.hpp"

namespace assay {

Statement statement_of(const Results& results, const Verdict& verdict);

/// Returns text such as "2.7x faster than a at n=15", for the first rival of the case.
std::string gain_text(const Verdict& verdict, const CaseVerdict& one);

/// Says why the rival does not cover the subject, as in "is slower". It is empty if it does.
std::vector<std::string> reasons_of(const Verdict& verdict, const CaseResult& result,
                                    const RivalComparison& rival);

}  // namespace assay
