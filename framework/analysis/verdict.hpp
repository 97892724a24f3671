// Keep or drop: a pure function of the results. docs/method.md states the rules.
#pragma once

#include "analysis/cover.hpp"

namespace assay {

enum class Decision { keep, drop, undecided, broken };

const char* name_of(Decision decision);

/// A timed case that the subject passed.
struct CaseVerdict {
  const CaseResult* result;
  Cover cover;  ///< Yes if a kept rival covers it; no if all are shown not to.
  /// The kept rivals. Those that cover come first, and then the faster before the slower.
  std::vector<RivalComparison> rivals;
};

/// A verdict holds pointers into the results that it was made from.
struct Verdict {
  const VariantRecord* subject;
  Decision decision;
  Decision where_it_passes;  ///< Differs only for a broken subject.
  Decision by_speed_alone;
  std::vector<CaseVerdict> cases;
  std::vector<const CaseResult*> not_run;  ///< Timed cases on which the subject was not run.
  const CaseResult* impossible = nullptr;  ///< A case on which it beat the hardware.

  std::vector<std::string> broken_rivals;
  std::vector<std::string> impossible_rivals;
  std::vector<std::string> dropped_rivals;  ///< Other subjects that get DROP.
  std::vector<std::string> tied_rivals;     ///< They and the subject cover each other.
};

/// Returns one verdict per subject, in the order of the results' variants.
std::vector<Verdict> decide(const Results& results);

}  // namespace assay
