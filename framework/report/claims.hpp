// An experiment's claims and published figures, in words.
#pragma once

#include "analysis/claims.hpp"
#include "report/render/document.hpp"

namespace assay {

/// Says how many claims hold, and on which device. The text is empty if there are no claims.
std::string claims_text(const Results& results, const std::vector<ClaimResult>& claims);

/// Writes the source, the notes, and how the run differs from the published set-up.
void write_set_up(Document& document, const Results& results);
void write_claims(Document& document, const Results& results,
                  const std::vector<ClaimResult>& claims);
void write_published(Document& document, const Results& results);

}  // namespace assay
