#include "runner/stages/check.hpp"

namespace assay {
namespace {

/// Runs a variant that has passed on the seeds from the case's own on. A failure on any is its
/// outcome.
void draw_errors(Evaluator& evaluator, const PlannedCase& planned, const SelectedVariant& variant,
                 VariantResult& entry) {
  PlannedCase redrawn{planned.spec, planned.result};
  for (int draw = 0; draw < planned.error_draws && entry.outcome == Outcome::passed; ++draw) {
    redrawn.spec.seed = planned.spec.seed + draw;
    const VariantResult found = evaluator.check(redrawn, variant, {.once = true}).result;
    if (found.outcome != Outcome::passed) {
      entry.fail(found.outcome, found.reason, found.detector);
      entry.failed_draw = draw;
    }
    entry.drawn_relative_errors.push_back(found.relative_error);
    entry.drawn_error_shares.push_back(found.error_share);
  }
}

}  // namespace

void CheckStage::complete(PlannedCase& planned, const Progress& progress) {
  // The time that a variant spends on repeating plans is shared among the job's cases.
  const bool chosen = planned.named || planned.result.timed;
  const Effort effort{
      .repeat_ms = 500.0 / listed_, .slow_ms = chosen ? 0 : 20.0, .reported = chosen};
  CaseResult& result = planned.result;
  for (const SelectedVariant& variant : job_.variants) {
    const std::string& name = variant.record.name;
    if (!result.timed && !job_.needs_check(variant)) continue;
    if (result.entry(name) == nullptr) {
      progress(0, name + " on " + result.label);
      Evaluation found{{.reason = "it timed out on an earlier case"}};
      if (result.timed || !hung_.contains(name)) found = evaluator_.check(planned, variant, effort);
      if (found.transfers) {
        result.upload_ms = found.transfers->upload_ms;
        result.download_ms = found.transfers->download_ms;
      }
      draw_errors(evaluator_, planned, variant, found.result);
      result.entries.push_back(found.entry(planned, variant));
    }
    if (result.entry(name)->outcome == Outcome::timed_out) hung_.insert(name);
  }
}

}  // namespace assay
