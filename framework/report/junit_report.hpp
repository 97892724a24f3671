// A run as a JUnit report: a test case for each variant, and for each claim of an experiment.
#pragma once

#include "analysis/status.hpp"
#include "analysis/verdict.hpp"

namespace assay {

/// A variant fails if it makes the exit status 1.
std::string junit_report(const Results& results, const std::vector<Verdict>& verdicts,
                         const ExitPolicy& policy);

}  // namespace assay
