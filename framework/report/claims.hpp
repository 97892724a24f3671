// An experiment's claims and published figures, in words.
#pragma once

#include "analysis/claims.hpp"
#include "report/render/document.hpp"

namespace assay {

/// How many hold, and where. Empty if there are none.
std::string claims_text(const Results& results, const std::vector<ClaimResult>& findings);

/// The source and the notes, and how the run differs from the published set-up.
void write_set_up(Document& document, const Results& results);
void write_claims(Document& document, const Results& results,
                  const std::vector<ClaimResult>& findings);
void write_published(Document& document, const Results& results);

}  // namespace assay
