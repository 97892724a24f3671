#include "verdict/cover.hpp"

#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

constexpr std::uint64_t negligible_workspace_bytes = 1 << 20;

double noise_of(const Comparison& control) {
  if (control.relation == Relation::equal) return 0;
  return std::max(control.ratio.high, 1 / control.ratio.low) - 1;
}

}  // namespace

const char* name_of(Cover cover) {
  return cover == Cover::yes ? "yes" : cover == Cover::no ? "no" : "unknown";
}

CoverRules::CoverRules(const Results& results, std::vector<std::string> ignored)
    : margin_(results.margin), ignored_(std::move(ignored)) {
  for (const CaseResult& result : results.cases) {
    std::vector<const VariantRecord*> timed;
    for (const VariantRecord& variant : results.variants) {
      const Entry* entry = result.entry(variant.name);
      if (entry != nullptr && !entry->samples.empty()) timed.push_back(&variant);
    }
    if (!timed.empty()) comparisons_ += comparisons_among(timed);
  }
}

std::optional<Control> CoverRules::control(const CaseResult& result) const {
  const Entry* original = result.entry(result.control.variant);
  if (original == nullptr || original->samples.empty() || result.control.samples.empty()) {
    return std::nullopt;
  }
  const auto against_itself = [&](Metric metric) {
    return compare(result.control, *original, metric, {margin_}, risk_of_each(comparisons_));
  };
  const Comparison run = against_itself(Metric::run);
  const Comparison both = against_itself(Metric::prepare_and_run);
  return Control{run, both, noise_of(run), noise_of(both)};
}

void CoverRules::note_what_it_lacks(const VariantRecord& rival, const VariantRecord& variant,
                                    const Entry& theirs, const Entry& ours,
                                    std::vector<std::string>& reasons) const {
  if (!contains(ignored_, "workspace") && theirs.workspace_bytes > 2 * ours.workspace_bytes &&
      theirs.workspace_bytes > ours.workspace_bytes + negligible_workspace_bytes) {
    reasons.push_back(fmt::format("needs {} of workspace, against {}",
                                  human_bytes(theirs.workspace_bytes),
                                  human_bytes(ours.workspace_bytes)));
  }
  if (!contains(ignored_, "deterministic") && contains(variant.properties, "deterministic") &&
      !contains(rival.properties, "deterministic")) {
    reasons.emplace_back("is not deterministic");
  }
  if (!contains(ignored_, "accuracy") && rival.accuracy_rank < variant.accuracy_rank) {
    reasons.push_back(
        fmt::format("has accuracy '{}', against '{}'", rival.accuracy, variant.accuracy));
  }
}

Finding CoverRules::find(const CaseResult& result, const VariantRecord& rival,
                         const VariantRecord& variant) const {
  const Entry& theirs = *result.entry(rival.name);
  const Entry& ours = *result.entry(variant.name);
  if (theirs.outcome != Outcome::passed) {
    return {rival.name,
            theirs.outcome == Outcome::not_run ? Cover::unknown : Cover::no,
            {fmt::format("{}: {}", name_of(theirs.outcome), theirs.reason)}};
  }

  const Control noise = control(result).value_or(Control{});
  const double risk = risk_of_each(comparisons_);
  const Comparison run = compare(theirs, ours, Metric::run, {margin_, noise.run_noise}, risk);
  const Comparison both =
      compare(theirs, ours, Metric::prepare_and_run, {margin_, noise.prepare_and_run_noise}, risk);
  Finding finding{rival.name, Cover::no, {}, run, both};
  if (run.relation == Relation::slower) {
    finding.reasons.emplace_back("is slower");
  } else if (both.relation == Relation::slower) {
    finding.reasons.emplace_back("is slower with prepare");
  }
  note_what_it_lacks(rival, variant, theirs, ours, finding.reasons);
  if (!finding.reasons.empty()) return finding;

  finding.cover = run.no_worse && both.no_worse ? Cover::yes : Cover::unknown;
  if (finding.cover == Cover::unknown) {
    const bool disagree = run.workers_disagree || both.workers_disagree;
    finding.reasons.emplace_back(disagree ? "the workers disagree" : "too close to call");
  }
  return finding;
}

}  // namespace assay
