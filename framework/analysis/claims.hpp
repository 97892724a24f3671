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
  /// A value for each case, or the one that `over` makes of them.
  std::vector<Interval> values;
  std::string remark;  ///< In place of values.
};

inline bool is_ratio(const Claim& claim) { return !claim.per.empty() || !claim.per_where.empty(); }

bool selects(const Quantity& quantity, const CaseResult& result);

/// The first key=value of `where` that no selected case has; empty if each is in one. Otherwise a
/// claim about two sizes would hold on the strength of one.
std::string unmet_setting(const Quantity& quantity, const std::vector<const CaseResult*>& cases);

/// Of whole results that have an experiment.
ClaimResult test_claim(const Results& results, const std::vector<Verdict>& verdicts,
                       const Claim& claim);

/// One for each claim; none if the results are not whole or have no experiment.
std::vector<ClaimResult> test_claims(const Results& results, const std::vector<Verdict>& verdicts);

}  // namespace assay
