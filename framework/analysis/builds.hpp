// Whether a new build of a variant is wrong or slower anywhere. `compare` makes the old build a
// subject with the new one as its only rival, so a reason to keep the old is a regression.
#pragma once

#include "analysis/verdict.hpp"

namespace assay {

enum class Regression { none, vanished, wrong, impossibly_fast, slower, slower_overall, declines };

/// `verdict` is that of an old build.
Regression regression_in(const Results& results, const Verdict& verdict);

}  // namespace assay
