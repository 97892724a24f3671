// The parts of a report that show what was checked and timed.
#pragma once

#include "analysis/verdict.hpp"
#include "report/render/document.hpp"

namespace assay {

void write_machine(Document& document, const Results& results);
/// A row a variant, over the cases that were only checked.
void write_checks(Document& document, const Results& results);
/// A row for each variant on each timed case.
void write_timings(Document& document, const Results& results);
/// Upload, prepare, run and download, where some variant has a prepare worth the name.
void write_stages(Document& document, const Results& results);
/// Each variant's first few, with the command that repeats them.
void write_failures(Document& document, const Results& results);

/// A row for each variant on each case, in full precision.
Table flat_table(const Results& results, const std::vector<Verdict>& verdicts);

}  // namespace assay
