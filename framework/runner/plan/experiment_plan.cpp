#include "runner/plan/experiment_plan.hpp"

#include "analysis/claims.hpp"
#include "base/text.hpp"
#include "runner/plan/selection.hpp"

#include <assay/error.hpp>

#include <algorithm>

namespace assay {
namespace {

Selection variants_of(Registry& registry, const Experiment& experiment) {
  std::vector<std::string> names =
      experiment.on_cpu ? experiment.cpu_variants : experiment.variants;
  std::vector<std::string> judged;
  for (const auto& [variant, stand_in] : experiment.stand_ins) {
    if (experiment.on_cpu) names.push_back(stand_in);
  }
  judged.reserve(experiment.judged.size());
  for (const std::string& name : experiment.judged) judged.push_back(experiment.run_as(name));

  Selection variants = select(registry, names);
  for (const std::string& name : names) {
    if (std::ranges::none_of(variants,
                             [&](const SelectedVariant& c) { return c.record.name == name; }))
      invalid("'", name, "' is not the name of one variant, as `assay list` shows it");
  }
  for (SelectedVariant& variant : variants) {
    VariantRecord& record = variant.record;
    record.subject = contains(judged, record.name);
    record.rival = !record.only_wraps() && !judged.empty();
    record.named = !record.has("peer") || record.subject;
  }
  return variants;
}

void require_cases(const Job& job, const Quantity& quantity, const std::string& owner) {
  std::vector<const CaseResult*> cases;
  for (const PlannedCase& planned : job.cases) {
    if (selects({.group = quantity.group}, planned.result)) cases.push_back(&planned.result);
  }
  const std::string unmet = unmet_setting(quantity, cases);
  if (unmet.empty()) return;
  const bool some =
      std::ranges::any_of(cases, [&](const CaseResult* c) { return selects(quantity, *c); });
  invalid(owner, " is about a case that is not run: none has ", some ? unmet : quantity.where,
          cases.empty() ? "" : ". The first is " + cases[0]->label);
}

}  // namespace

Job job_of(Registry& registry, Planner& planner, const Experiment& experiment, std::uint64_t seed) {
  std::vector<Job> jobs = jobs_of(registry, variants_of(registry, experiment));
  if (jobs.size() > 1) {
    invalid(jobs[1].variants[0].record.name, " and ", jobs[0].variants[0].record.name,
            " differ in operation or device");
  }
  Job& job = jobs[0];
  // As in `decide`, variants are checked on the quick suite before they get a verdict.
  if (!experiment.judged.empty()) planner.add_cases(job, {.seed = seed}, false);

  const bool quick = experiment.quick;
  const auto lacks_quick = [](const CaseGroup& group) { return group.quick_sweeps.empty(); };
  if (quick && std::ranges::all_of(experiment.groups, lacks_quick))
    invalid("none of its [[cases]] has a 'quick' line");
  std::vector<CaseChoice> choices;
  std::vector<const CaseGroup*> groups;
  for (const CaseGroup& group : experiment.groups) {
    std::vector<std::string> lines = quick ? group.quick_sweeps : group.sweeps;
    if (!quick && lines.empty()) lines.emplace_back();
    for (const std::string& line : lines) {
      choices.push_back({.settings = words(line), .suite = quick ? "" : group.suite, .seed = seed});
      groups.push_back(&group);
    }
  }
  require_few_cases(*job.operation, choices);
  for (std::size_t i = 0; i < choices.size(); ++i)
    planner.add_cases(job, choices[i], groups[i]->timed, groups[i]->name);
  if (quick) return job;

  for (const PublishedFigure& figure : experiment.published)
    require_cases(job, figure.of, "a published figure of " + figure.of.variant);
  for (const Claim& claim : experiment.claims) {
    const std::string owner = "the claim '" + claim.text + "'";
    require_cases(job, claim.of, owner);
    require_cases(job, {.group = claim.of.group, .where = claim.per_where}, owner);
  }
  return job;
}

}  // namespace assay
