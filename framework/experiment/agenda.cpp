#include "experiment/agenda.hpp"

#include "support/text.hpp"
#include "verdict/claims.hpp"

#include <assay/error.hpp>

#include <algorithm>

namespace assay {
namespace {

std::vector<Contestant> contestants_of(const Registry& registry, const Experiment& experiment) {
  std::vector<std::string> names =
      experiment.on_cpu ? experiment.cpu_variants : experiment.variants;
  std::vector<std::string> judged;
  for (const auto& [variant, stand_in] : experiment.stand_ins) {
    if (experiment.on_cpu) names.push_back(stand_in);
  }
  judged.reserve(experiment.judged.size());
  for (const std::string& name : experiment.judged) judged.push_back(experiment.run_as(name));

  std::vector<Contestant> contestants = select(registry, names);
  for (const std::string& name : names) {
    if (std::ranges::none_of(contestants,
                             [&](const Contestant& c) { return c.record.name == name; }))
      invalid("'", name, "' is not the name of one variant, as `assay list` shows it");
  }
  for (Contestant& contestant : contestants) {
    VariantRecord& record = contestant.record;
    if (!same_field(contestant, contestants[0]))
      invalid(record.name, " and ", contestants[0].record.name, " differ in operation or device");
    const bool peer = contains(record.properties, "peer");
    record.subject = contains(judged, record.name);
    record.rival = !peer && !judged.empty();
    record.named = !peer || record.subject;
  }
  return contestants;
}

void require_cases(const Field& field, const Quantity& quantity, const std::string& owner) {
  std::vector<const CaseResult*> cases;
  for (const ScheduledCase& scheduled : field.cases) {
    if (selects({.group = quantity.group}, scheduled.blank)) cases.push_back(&scheduled.blank);
  }
  const std::string unmet = unmet_setting(quantity, cases);
  if (unmet.empty()) return;
  const bool some =
      std::ranges::any_of(cases, [&](const CaseResult* c) { return selects(quantity, *c); });
  invalid(owner, " is about a case that is not run: none has ", some ? unmet : quantity.where,
          cases.empty() ? "" : ". The first is " + cases[0]->label);
}

}  // namespace

Field field_of(const Registry& registry, const Experiment& experiment, std::uint64_t seed) {
  Field field = empty_fields(registry, contestants_of(registry, experiment))[0];
  const OperationInfo& operation = *field.operation;
  // As in `decide`, a verdict is on variants that have been through the quick suite.
  Scheduler scheduler;
  if (!experiment.judged.empty())
    scheduler.add_cases(field, operation, {.seed = seed}, Purpose::check);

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
  require_few_cases(operation, choices);
  for (std::size_t i = 0; i < choices.size(); ++i) {
    scheduler.add_cases(field, operation, choices[i],
                        groups[i]->timed ? Purpose::bench : Purpose::check, groups[i]->name);
  }
  if (quick) return field;

  for (const PublishedFigure& figure : experiment.published)
    require_cases(field, figure.of, "a published figure of " + figure.of.variant);
  for (const Claim& claim : experiment.claims) {
    const std::string owner = "the claim '" + claim.text + "'";
    require_cases(field, claim.of, owner);
    require_cases(field, {.group = claim.of.group, .where = claim.per_where}, owner);
  }
  return field;
}

}  // namespace assay
