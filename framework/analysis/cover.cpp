#include "analysis/cover.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

constexpr std::uint64_t negligible_workspace_bytes = 1 << 20;

double noise_of(const Comparison& control) {
  if (control.relation == Relation::equal) return 0;
  return std::max(control.ratio.high, 1 / control.ratio.low) - 1;
}

void add_what_it_lacks(Contender rival, Contender variant, const std::vector<std::string>& ignored,
                       std::vector<std::string>& reasons) {
  const std::uint64_t theirs = rival.result->workspace_bytes;
  const std::uint64_t ours = variant.result->workspace_bytes;
  if (theirs > 2 * ours && theirs > ours + negligible_workspace_bytes &&
      !contains(ignored, "workspace"))
    reasons.push_back(
        fmt::format("needs {} of workspace, against {}", human_bytes(theirs), human_bytes(ours)));
  if (variant.record->has("deterministic") && !rival.record->has("deterministic") &&
      !contains(ignored, "deterministic"))
    reasons.emplace_back("is not deterministic");
  if (rival.record->accuracy_rank < variant.record->accuracy_rank &&
      !contains(ignored, "accuracy")) {
    reasons.push_back(fmt::format("has accuracy '{}', against '{}'", rival.record->accuracy,
                                  variant.record->accuracy));
  }
}

}  // namespace

const char* name_of(Cover cover) {
  return cover == Cover::yes ? "yes" : cover == Cover::no ? "no" : "unknown";
}

TimeRules::TimeRules(const Results& results) : margin_(results.margin) {
  for (const CaseResult& result : results.cases) {
    std::vector<const VariantRecord*> timed;
    for (const VariantResult& entry : result.entries) {
      if (!entry.samples.empty()) timed.push_back(find_by_name(results.variants, entry.variant));
    }
    if (!timed.empty()) comparisons_ += comparisons_among(timed);
  }
}

std::optional<Noise> TimeRules::noise(const CaseResult& result) const {
  const VariantResult* original = result.entry(result.control.variant);
  if (original == nullptr || original->samples.empty() || result.control.samples.empty())
    return std::nullopt;
  const TimeRatios control = ratios(result.control, *original, {});
  return Noise{noise_of(control.run), noise_of(control.prepare_and_run)};
}

TimeRatios TimeRules::ratios(const VariantResult& first, const VariantResult& second,
                             Noise noise) const {
  const double risk = risk_of_each(comparisons_);
  return {compare(first, second, Metric::run, {margin_, noise.run}, risk),
          compare(first, second, Metric::prepare_and_run, {margin_, noise.prepare_and_run}, risk)};
}

RivalComparison compare_rival(Contender rival, Contender variant,
                              const std::optional<TimeRatios>& times,
                              const std::vector<std::string>& ignored) {
  const std::string& name = rival.record->name;
  if (rival.result == nullptr) return {name, Cover::unknown, {"was not evaluated"}};
  if (!times) {
    return {name,
            rival.result->outcome == Outcome::not_run ? Cover::unknown : Cover::no,
            {fmt::format("{}: {}", name_of(rival.result->outcome), rival.result->reason)}};
  }

  const auto& [run, both] = *times;
  RivalComparison found{name, Cover::no, {}, times};
  if (run.relation == Relation::slower) {
    found.reasons.emplace_back("is slower");
  } else if (both.relation == Relation::slower) {
    found.reasons.emplace_back("is slower with prepare");
  }
  add_what_it_lacks(rival, variant, ignored, found.reasons);
  if (!found.reasons.empty()) return found;

  found.cover = run.no_worse && both.no_worse ? Cover::yes : Cover::unknown;
  if (found.cover == Cover::unknown) {
    const bool disagree = run.workers_disagree || both.workers_disagree;
    found.reasons.emplace_back(disagree ? "the workers disagree" : "too close to call");
  }
  return found;
}

}  // namespace assay
