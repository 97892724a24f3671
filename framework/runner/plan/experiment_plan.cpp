#include "runner/plan/experiment_plan.hpp"

#include "analysis/claims.hpp"
#include "base/text.hpp"
#include "runner/plan/selection.hpp"

#include <assay/error.hpp>

#include <algorithm>

namespace assay {
namespace {

/// Returns the variants that are to run on this machine.
std::vector<std::string> names_to_run(Registry& registry, const Experiment& experiment,
                                      bool has_gpu) {
  std::vector<std::string> names;
  const std::vector<std::string> installed = registry.variant_names();
  for (const std::string& name : experiment.variants) {
    const std::string plugin = name.substr(0, name.find(':'));
    const bool can_run =
        contains(installed, plugin) && (has_gpu || registry.variant(plugin).device == cpu_device);
    if (can_run || (!experiment.on_cpu && !contains(experiment.optional, name)))
      names.push_back(name);
  }
  if (!experiment.on_cpu) return names;
  names.insert(names.end(), experiment.cpu_variants.begin(), experiment.cpu_variants.end());
  for (const auto& [variant, stand_in] : experiment.stand_ins) names.push_back(stand_in);
  return names;
}

Selection variants_of(Registry& registry, const Experiment& experiment, bool has_gpu) {
  const std::vector<std::string> names = names_to_run(registry, experiment, has_gpu);
  if (names.empty()) throw Error(ASSAY_UNAVAILABLE, "none of its variants is available here");
  // A verdict on a stand-in would be taken for one on the variant that it stands for.
  std::vector<std::string> judged = experiment.judged;
  std::erase_if(judged, [&](const std::string& name) { return !contains(names, name); });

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

/// Returns how many seeds give finite intervals to all the claims about a case's error.
int error_draws(const Experiment& experiment, const Job& job, const CaseResult& result) {
  int asked = 0;
  for (const CaseGroup& group : experiment.groups) {
    if (contains(result.groups, group.name)) asked = std::max(asked, group.draws);
  }
  const bool is_claimed = std::ranges::any_of(experiment.claims, [&](const Claim& claim) {
    return measure_named(claim.of.measure).draws != nullptr &&
           (selects({.group = claim.of.group}, result) || contains(result.groups, claim.per_group));
  });
  if (asked == 0 && !is_claimed) return 0;
  return std::max(asked, min_samples(risk_of_each(job.cases.size()) / 2));
}

/// Each choice comes with its group.
std::pair<std::vector<CaseChoice>, std::vector<const CaseGroup*>> choices_of(
    const Experiment& experiment, const std::filesystem::path& data_folder, std::uint64_t seed) {
  std::vector<CaseChoice> choices;
  std::vector<const CaseGroup*> groups;
  for (const CaseGroup& group : experiment.groups) {
    std::vector<std::string> lines = experiment.quick ? group.quick_sweeps : group.sweeps;
    if (lines.empty() && experiment.quick) continue;
    if (lines.empty()) lines.emplace_back();
    for (const Inputs& inputs : Inputs::matching(group.inputs, group.headers, data_folder)) {
      for (const std::string& line : lines) {
        choices.push_back({words(line), inputs, experiment.quick ? "" : group.suite, seed});
        groups.push_back(&group);
      }
    }
  }
  if (choices.empty()) invalid("none of its [[cases]] has a 'quick' line");
  return {choices, groups};
}

}  // namespace

std::vector<Job> jobs_of(Registry& registry, Planner& planner, const Experiment& experiment,
                         const std::filesystem::path& data_folder, std::uint64_t seed,
                         bool has_gpu) {
  std::vector<Job> jobs = jobs_of(registry, variants_of(registry, experiment, has_gpu));
  const auto [choices, groups] = choices_of(experiment, data_folder, seed);
  for (Job& job : jobs) {
    if (job.operation != jobs[0].operation) {
      invalid(job.variants[0].record.name, " and ", jobs[0].variants[0].record.name,
              " are of different operations");
    }
    require_few_cases(*job.operation, choices);
    for (std::size_t i = 0; i < choices.size(); ++i)
      planner.add_cases(job, choices[i], groups[i]->timed, groups[i]->name);
    // As in `decide`, variants are checked on the quick suite before they get a verdict. It comes
    // last, since a ratio pairs the groups' cases by their order.
    if (job.has_subject()) planner.add_cases(job, {.seed = seed}, false);
    for (PlannedCase& planned : job.cases)
      planned.error_draws = error_draws(experiment, job, planned.result);
  }
  if (experiment.quick) return jobs;

  for (const PublishedFigure& figure : experiment.published)
    require_cases(jobs[0], figure.of, "a published figure of " + figure.of.variant);
  for (const Claim& claim : experiment.claims) {
    const std::string owner = "the claim '" + claim.text + "'";
    require_cases(jobs[0], claim.of, owner);
    require_cases(jobs[0],
                  {.group = claim.per_group.empty() ? claim.of.group : claim.per_group,
                   .where = claim.per_where},
                  owner);
  }
  return jobs;
}

}  // namespace assay
