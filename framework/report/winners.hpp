// The map of who wins each case.
#pragma once

#include "model/results.hpp"
#include "report/render/document.hpp"

namespace assay {

/// A table for each operation and device that has two variants or more.
void write_winners(Document& document, const Results& results);

/// "a is the fastest on 4 of 6 cases, and b on 2." Empty if nothing was timed side by side.
std::string winners_text(const Results& results);

}  // namespace assay
