#include "runner/plan/experiment_file.hpp"

#include "analysis/claims.hpp"
#include "base/text.hpp"
#include "model/sweep.hpp"
#include "runner/plan/toml_table.hpp"

#include <assay/error.hpp>

#include <cmath>
#include <filesystem>

namespace assay {
namespace {

std::string measure_at(const TomlTable& table, const std::string& key) {
  std::string name = table.text(key, "rate");
  table.validate(key, [&] { measure_named(name); });
  return name;
}

Sweep sweep_at(const TomlTable& table, const std::string& key, const std::string& text) {
  Sweep sweep;
  table.validate(key, [&] { sweep = parse_sweep(words(text)); });
  for (const Assignment& assignment : sweep) {
    if (assignment.name.find_first_of("<>!") != std::string::npos)
      table.refuse(key, "'" + key + "' has no comparisons: list the values, as in n=2^14,2^18");
  }
  return sweep;
}

void require_listed(const TomlTable& table, const std::string& key, const std::string& name,
                    const Experiment& experiment) {
  if (!name.empty() && !contains(experiment.variants, name))
    table.refuse(key, name + " is not in 'variants', which lists " + in_prose(experiment.variants));
}

/// Returns one sweep per line. The value may be a list or a multi-line string.
std::vector<std::string> sweeps_at(const TomlTable& table, const std::string& key) {
  std::vector<std::string> lines;
  for (const std::string& line : split(join(table.texts(key), "\n"), '\n')) {
    if (!sweep_at(table, key, line).empty()) lines.push_back(line);
  }
  return lines;
}

CaseGroup group_of(const TomlTable& table) {
  CaseGroup group{.name = table.required_text("name"),
                  .sweeps = sweeps_at(table, "set"),
                  .suite = table.text("suite"),
                  .quick_sweeps = sweeps_at(table, "quick"),
                  .timed = table.flag("timed", true),
                  .plot = measure_at(table, "plot"),
                  .inputs = table.texts("input"),
                  .headers = table.texts("header")};
  if (group.sweeps.empty() && group.suite.empty() && group.inputs.empty())
    table.refuse("set", "cases need 'set', 'suite' or 'input'");
  if (const auto draws = table.number("draws")) {
    if (*draws < 1 || *draws > 1000 || *draws != std::floor(*draws))
      table.refuse("draws", "'draws' needs a whole number from 1 to 1000");
    group.draws = static_cast<int>(*draws);
  }
  return group;
}

Quantity quantity_of(const TomlTable& table, const Experiment& experiment) {
  require_listed(table, "variant", table.required_text("variant"), experiment);
  require_listed(table, "per", table.text("per"), experiment);
  sweep_at(table, "where", table.text("where"));
  return {.variant = table.text("variant"),
          .group = table.choice("cases", names_of(experiment.groups)),
          .where = table.text("where"),
          .measure = measure_at(table, "measure"),
          .over = table.choice("over", {"every", "median", "best"}, "every")};
}

/// If there are several values, they correspond to the items of the single list in `where`.
void add_figures(const TomlTable& table, Experiment& experiment) {
  PublishedFigure figure{.of = quantity_of(table, experiment),
                         .hardware = table.text("hardware", experiment.hardware),
                         .checked = table.flag("checked", experiment.checked)};
  const std::vector<double> values = table.numbers("value");
  if (values.empty()) table.refuse("value", "'value' is missing");

  std::vector<std::string> settings = words(figure.of.where);
  std::vector<std::string> wheres{figure.of.where};
  for (std::string& setting : settings) {
    const Assignment list = parse_sweep({setting})[0];
    if (values.size() == 1 || list.values.size() == 1) continue;
    if (wheres.size() > 1)
      table.refuse("where", "with several values, 'where' can have only one list");
    wheres.clear();
    for (const std::string& value : list.values) {
      setting = list.name + "=" + value;
      wheres.push_back(join(settings, " "));
    }
  }
  if (wheres.size() != values.size())
    table.refuse("value",
                 concat("there are ", values.size(), " values, and 'where' lists ", wheres.size()));
  for (std::size_t i = 0; i < values.size(); ++i) {
    figure.of.where = wheres[i];
    figure.value = values[i];
    experiment.published.push_back(figure);
  }
}

Claim claim_of(const TomlTable& table, const Experiment& experiment) {
  Claim claim{.text = table.required_text("text"),
              .of = quantity_of(table, experiment),
              .per = table.text("per"),
              .per_where = table.text("per_where"),
              .at_least = table.number("at_least"),
              .at_most = table.number("at_most"),
              .published = table.number("published"),
              .passes = table.flag("passes", false),
              .verdict = table.choice("verdict", {"keep", "drop"}),
              .per_group = table.choice("per_cases", names_of(experiment.groups))};
  sweep_at(table, "per_where", claim.per_where);
  const bool bounded = claim.at_least || claim.at_most;
  if (int{bounded} + int{claim.passes} + int{!claim.verdict.empty()} != 1)
    table.refuse("text", "a claim needs one of: at_least or at_most; passes = true; verdict");
  if (claim.at_least && claim.at_most && *claim.at_least > *claim.at_most)
    table.refuse("at_most", "at_most is below at_least");
  for (const std::string& key :
       words(claim.passes ? "measure over per per_where per_cases published"
                          : "measure over per per_where per_cases published cases where")) {
    if (!bounded && table.has(key))
      table.refuse(key, "'" + key + "' means nothing in this kind of claim");
  }
  if (claim.per == claim.of.variant && claim.per_where.empty() && claim.per_group.empty())
    table.refuse("per", "'per' compares a variant with itself");
  if (!claim.per_group.empty() && claim.of.over == "every")
    table.refuse("per_cases",
                 "'per_cases' divides two summaries, so 'over' must be median or best");
  if (claim.of.measure == "ceiling_share" && !is_ratio(claim) &&
      std::max(claim.at_least.value_or(0), claim.at_most.value_or(0)) > 2) {
    table.refuse("measure", "ceiling_share is a share, so 50% is 0.5");
  }
  if (!claim.verdict.empty() && !contains(experiment.judged, claim.of.variant))
    table.refuse("verdict", claim.of.variant + " gets no verdict unless 'judge' lists it");
  return claim;
}

void read_variants(const TomlTable& top, Experiment& experiment) {
  experiment.variants = top.texts("variants");
  if (experiment.variants.empty()) top.refuse("variants", "'variants' is missing");
  experiment.optional = top.texts("optional");
  for (const std::string& name : experiment.optional) {
    if (!contains(experiment.variants, name)) experiment.variants.push_back(name);
  }
  for (const std::string& name : experiment.variants) {
    if (name.find_first_of("*?[,") != std::string::npos)
      top.refuse("variants", "'" + name + "' is a pattern or a list; name each variant");
  }
  experiment.judged = top.texts("judge");
  for (const std::string& name : experiment.judged) require_listed(top, "judge", name, experiment);
  experiment.cpu_variants = top.texts("cpu_variants");
  for (const TomlTable& table : top.tables("stand_ins", "")) {
    for (const std::string& name : table.keys()) {
      require_listed(table, name, name, experiment);
      experiment.stand_ins[name] = table.required_text(name);
    }
  }
}

}  // namespace

Experiment read_experiment(const std::string& file) {
  const toml::table document = parse_toml(file);
  // The version is checked first, since a later format would have unknown keys.
  if (const TomlTable any(document, "");
      any.number("format").value_or(1) > experiment_format_version) {
    any.refuse("format", concat("this Assay reads formats up to ", experiment_format_version));
  }
  const TomlTable top(
      document,
      "format question source hardware checked notes variants optional judge cpu_variants "
      "stand_ins cases published claim");
  Experiment experiment{.name = std::filesystem::path(file).stem(),
                        .question = top.required_text("question"),
                        .source = top.text("source"),
                        .hardware = top.text("hardware"),
                        .checked = top.flag("checked", false),
                        .notes = top.texts("notes")};
  read_variants(top, experiment);

  for (const TomlTable& table :
       top.tables("cases", "name set suite quick timed plot input header draws")) {
    const CaseGroup group = group_of(table);
    if (find_by_name(experiment.groups, group.name) != nullptr)
      table.refuse("name", "there are two groups of cases named '" + group.name + "'");
    experiment.groups.push_back(group);
  }
  if (experiment.groups.empty()) top.refuse("cases", "there is no [[cases]] table");
  for (const TomlTable& table :
       top.tables("published", "variant cases where measure over value hardware checked")) {
    add_figures(table, experiment);
  }
  for (const TomlTable& table :
       top.tables("claim",
                  "text variant cases where measure over per per_where per_cases "
                  "at_least at_most published passes verdict")) {
    experiment.claims.push_back(claim_of(table, experiment));
  }
  return experiment;
}

}  // namespace assay
