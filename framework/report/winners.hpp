// Reports which variant is the fastest on each case.
#pragma once

#include "model/results.hpp"
#include "report/render/document.hpp"

namespace assay {

/// Writes one table per operation and device that has two variants or more.
void write_winners(Document& document, const Results& results);

/// Returns text such as "a is the fastest on 4 of 6 cases.", or nothing if no variants competed.
std::string winners_text(const Results& results);

}  // namespace assay
