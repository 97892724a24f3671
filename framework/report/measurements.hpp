// The parts of a report that show what was checked and timed.
#pragma once

#include "analysis/verdict.hpp"
#include "report/render/document.hpp"

namespace assay {

void write_machine(Document& document, const Results& results);
/// Returns nothing if the GPU was never throttled.
std::string throttling_text(const Results& results);
/// Writes one row per variant, over the cases that were only checked.
void write_checks(Document& document, const Results& results);
/// Writes one row per variant and named, timed case.
void write_timings(Document& document, const Results& results);
/// Writes the upload, prepare, run and download rates, if some variant's prepare takes over 0.1 ms.
void write_stages(Document& document, const Results& results);
/// Writes each variant's first few failures, with the commands that repeat them.
void write_failures(Document& document, const Results& results);

/// Returns one row per variant and case, in full precision.
Table flat_table(const Results& results, const std::vector<Verdict>& verdicts);

}  // namespace assay
