// The answers of `assay compare` on two builds.
#pragma once

#include "analysis/verdict.hpp"
#include "report/render/document.hpp"

namespace assay {

/// `verdict` is that of an old build.
Statement change_of(const Results& results, const Verdict& verdict);

/// Returns a statement on each variant that only the new build has.
std::vector<Statement> additions_in(const Results& results);

}  // namespace assay
