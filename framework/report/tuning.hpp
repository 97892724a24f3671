// The report of `tune`: what it recommends, the finalists, and the settings that it skipped.
#pragma once

#include "analysis/tuning.hpp"
#include "report/render/document.hpp"

namespace assay {

void write_tuning(Document& document, const Results& results);

/// Says how the rule did on held-out cases, or why it was not tried on any.
std::string held_out_text(const Tuning& tuning);
/// Says on which hardware and cases the settings were raced.
std::string tuning_scope(const Results& results, const Tuning& tuning);

}  // namespace assay
