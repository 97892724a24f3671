// Keep or drop, and why: a pure function of the results.
#pragma once

#include "analysis/keep_set.hpp"

namespace assay {

/// What a variant is kept for, the strongest reason first.
enum class Merit { speed, memory, determinism, accuracy, support, replacing, no_rival };

const char* name_of(Merit merit);

/// A timed case that the subject passed.
struct CaseVerdict {
  const CaseResult* result;
  Cover cover;
  double lead;  ///< See Contest::lead. It is over all of `rivals`, whatever else they lack.
  /// Those that cover come first, and then the faster before the slower. A drawn case has only the
  /// first, unless it was raced again to confirm a win.
  std::vector<RivalComparison> rivals;
  std::vector<Merit> merits;  ///< Why no rival covers it.
};

/// What a search found over the cases that it drew for the subject.
struct Survey {
  int draws = 0;
  int uncovered = 0;  ///< No rival was shown to replace it on these.
  int fastest = 0;    ///< Its median was ahead of every rival's by the margin on these.
  int alone = 0;      ///< No rival ran these.
  double niche_bound = 1;
  std::string region;       ///< Where most of its wins lie, as in "n < 1000"; it may be empty.
  double removal_cost = 0;  ///< The geometric mean of the extra time that its rivals would take.
  /// The median over the cases of the best rival's time over its own. The ends hold at the risk of
  /// a win.
  Interval typical;
};

/// A verdict holds pointers into the results that it was made from.
struct Verdict {
  /// Returns the case that shows its first merit best, or else the one on which it came closest. It
  /// is null if the subject passed no timed case.
  const CaseVerdict* best_case() const;

  const VariantRecord* subject;
  Decision decision;
  Decision where_it_passes;  ///< Differs only for a broken subject.
  Decision by_speed_alone;
  Axes ignored;
  std::vector<Merit> merits;  ///< It is empty unless the subject is kept.
  /// Against all rivals if the subject beats them all somewhere, and otherwise against those kept.
  std::vector<CaseVerdict> cases;
  std::optional<Survey> survey;
  std::vector<const CaseResult*> handled_alone;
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
