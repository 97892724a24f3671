// Whether an experiment's claims hold: a pure function of the results.
#pragma once

#include "analysis/measures.hpp"
#include "analysis/verdict.hpp"

namespace assay {

enum class ClaimStatus { holds, does_not_hold, unclear, not_tested };

const char* name_of(ClaimStatus standing);

struct ClaimResult {
  const Claim* claim;
  ClaimStatus standing = ClaimStatus::not_tested;
  /// There is one value per case, or a single one if `over` summarises them.
  std::vector<Interval> values;
  std::string remark;  ///< Shown when there are no values.
};

inline bool is_ratio(const Claim& claim) {
  return !claim.per.empty() || !claim.per_where.empty() || !claim.per_group.empty();
}

bool selects(const Quantity& quantity, const CaseResult& result);

/// Returns the first key=value of `where` that no selected case has, or an empty string. Without
/// this check, a claim about two sizes could hold when only one was run.
std::string unmet_setting(const Quantity& quantity, const std::vector<const CaseResult*>& cases);

/// The results must be whole and have an experiment.
ClaimResult test_claim(const Results& results, const std::vector<Verdict>& verdicts,
                       const Claim& claim);

/// Tests every claim. Returns nothing if the results are not whole or have no experiment.
std::vector<ClaimResult> test_claims(const Results& results, const std::vector<Verdict>& verdicts);

}  // namespace assay
