#include "analysis/builds.hpp"

#include "base/text.hpp"

namespace assay {

Regression regression_in(const Results& results, const Verdict& verdict) {
  const VariantRecord* successor = find_by_name(results.variants, verdict.subject->successor);
  if (successor == nullptr || successor->device != verdict.subject->device)
    return Regression::vanished;
  if (!verdict.broken_rivals.empty()) return Regression::wrong;
  if (!verdict.impossible_rivals.empty()) return Regression::impossibly_fast;
  if (contains(verdict.merits, Merit::speed)) return Regression::slower;
  if (verdict.survey && verdict.survey->typical.low > 1 + results.overall_margin)
    return Regression::slower_overall;
  return verdict.handled_alone.empty() ? Regression::none : Regression::declines;
}

}  // namespace assay
