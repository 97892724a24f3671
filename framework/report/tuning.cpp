#include "report/tuning.hpp"

#include "base/text.hpp"
#include "report/cases.hpp"
#include "report/numbers.hpp"

#include <fmt/format.h>

namespace assay {
namespace {

std::string slowness_text(const Slowness& slowness) {
  return fmt::format(
      "{}x as long as the fastest finalist on average, and {}x at worst{}",
      significant(slowness.mean), significant(slowness.worst),
      slowness.declined == 0 ? "" : ", and declines " + counted(slowness.declined, "case"));
}

std::string test_text(const Tuning& tuning, const TraitTest& test, bool holds) {
  const std::string& first = tuning.traits[test.first].name;
  if (test.kind == TraitTest::equals)
    return first + (holds ? " is " : " is not ") + (test.word.empty() ? "empty" : test.word);
  const std::string second = test.kind == TraitTest::below
                                 ? ""
                                 : (test.kind == TraitTest::product_below ? " * " : " / ") +
                                       tuning.traits[test.second].name;
  return first + second + (holds ? " < " : " >= ") + text_of(test.limit);
}

void add_regions(const Tuning& tuning, std::size_t index, std::vector<std::string> path,
                 Table& table) {
  const DispatchRule::Node& node = tuning.rule.nodes[index];
  if (node.yes == 0) {
    const Slowness own = tuning.slowness_of(node.setting, node.cases);
    const Slowness single = tuning.slowness_of(tuning.rule.nodes[0].setting, node.cases);
    table.rows.push_back({join(path, ", "), tuning.settings[node.setting]->name,
                          std::to_string(node.cases.size()), significant(own.mean),
                          single.declined > 0 ? "declines" : significant(single.mean)});
    return;
  }
  for (const bool holds : {true, false}) {
    path.push_back(test_text(tuning, node.test, holds));
    add_regions(tuning, node.yes + (holds ? 0 : 1), path, table);
    path.pop_back();
  }
}

Statement best_single(const Tuning& tuning) {
  const Subset& all = tuning.rule.nodes[0].cases;
  const Slowness own = tuning.slowness_of(tuning.rule.nodes[0].setting, all);
  Statement said{Tone::good, "BEST", tuning.best().name};
  if (all.size() > 1)
    said.details.push_back("As the one setting for all cases, it takes " + slowness_text(own) +
                           ".");
  const std::string variant = split(tuning.best().name, ':')[0];
  for (std::size_t s = 0; s < tuning.settings.size(); ++s) {
    const VariantRecord& other = *tuning.settings[s];
    if (!other.has_defaults || other.options.empty() || split(other.name, ':')[0] != variant)
      continue;
    const Slowness preset = tuning.slowness_of(s, all);
    if (preset.declined != own.declined) continue;
    said.details.push_back(&other == &tuning.best()
                               ? "Those are its defaults."
                               : fmt::format("Its defaults take {}x as long as this setting.",
                                             significant(preset.mean / own.mean)));
  }
  return said;
}

void write_rule(Document& document, const Tuning& tuning) {
  if (tuning.cases.size() == 1) return;
  const std::size_t regions = (tuning.rule.nodes.size() + 1) / 2;
  document.statement({Tone::plain,
                      "RULE",
                      regions == 1
                          ? "uses that setting everywhere: no branch gains enough."
                          : fmt::format("picks a setting for each of {} regions.", regions),
                      {held_out_text(tuning)}});
  if (regions == 1) return;
  Table table{
      {{"where"}, {"use"}, {"cases", true}, {"its time", true}, {"BEST's time", true}}, {}, true};
  add_regions(tuning, 0, {}, table);
  document.table(table);
}

void write_finalists(Document& document, const Tuning& tuning) {
  std::vector<const VariantResult*> entries;
  entries.reserve(tuning.settings.size());
  for (const VariantRecord* setting : tuning.settings)
    entries.push_back(tuning.cases[0]->entry(setting->name));
  const std::vector<double> first_times = paired_times(entries);
  std::multimap<std::pair<int, double>, std::vector<std::string>> rows;
  for (std::size_t s = 0; s < tuning.settings.size(); ++s) {
    const Slowness own = tuning.slowness_of(s, tuning.rule.nodes[0].cases);
    const std::string& name = tuning.settings[s]->name;
    const bool ran = own.declined < std::ssize(tuning.cases);
    const bool shows_time = ran && tuning.cases.size() == 1;
    rows.emplace(std::pair(own.declined, own.mean),
                 std::vector{name, shows_time ? plain_number(first_times[s]) : "",
                             ran ? significant(own.mean) : "",
                             ran && !shows_time ? significant(own.worst) : "",
                             own.declined == 0 ? "" : std::to_string(own.declined)});
  }
  Table table{
      {{"setting"}, {"run ms", true}, {"time", true}, {"at worst", true}, {"declines", true}},
      {},
      true};
  for (const auto& [order, row] : rows) table.rows.push_back(row);
  document.heading("The finalists");
  document.table(table);
}

/// Many settings often fail alike, so each kind of failure is shown once.
void write_skipped(Document& document, const Results& results) {
  std::set<std::string> unexplained = unsound_variants(results);
  if (unexplained.empty()) return;
  document.heading("Settings that were skipped");
  using Failure = std::pair<const CaseResult*, const VariantResult*>;
  std::map<std::pair<Outcome, std::string>, std::vector<Failure>> by_kind;
  for (const CaseResult& result : results.cases) {
    for (const VariantResult& entry : result.entries) {
      if (is_failure(entry.outcome) && unexplained.erase(entry.variant) > 0)
        by_kind[{entry.outcome, entry.detector}].emplace_back(&result, &entry);
    }
  }
  for (const auto& [kind, failures] : by_kind) {
    const auto& [result, entry] = failures[0];
    document.paragraph(fmt::format(
        "{} on {}, {}: {}.{} To repeat it:", entry->variant, full_name(*result),
        name_of(kind.first), first_line(entry->reason),
        failures.size() == 1
            ? ""
            : fmt::format(" So did {} more, which --format csv lists.", failures.size() - 1)));
    document.command(repeat_command(results, *result, *entry));
    write_further_lines(document, entry->reason);
  }
  if (!unexplained.empty())
    document.paragraph("Faster than the memory allows, and so skipping work: " +
                       in_prose({unexplained.begin(), unexplained.end()}) + ".");
}

std::string effort_text(const Results& results, const Tuning& tuning) {
  std::set<std::string> tried;
  std::size_t checked = 0;
  for (const CaseResult& result : results.cases) {
    for (const VariantResult& entry : result.entries) tried.insert(entry.variant);
    const VariantResult* best = result.entry(tuning.best().name);
    checked += !result.timed && best != nullptr && best->outcome == Outcome::passed ? 1 : 0;
  }
  return fmt::format(
      "Of {}, {} tried. Each that is recommended passed the checker, the best on {}.",
      counted(results.variants.size(), "setting"),
      tried.size() == results.variants.size() ? "all were" : fmt::format("{} were", tried.size()),
      counted(checked, "case"));
}

}  // namespace

std::string held_out_text(const Tuning& tuning) {
  if (!tuning.held_out) return "There was one case, so none was held out.";
  return "On cases held out from its fit, the rule takes " + slowness_text(*tuning.held_out) + ".";
}

std::string tuning_scope(const Results& results, const Tuning& tuning) {
  const CaseResult& first = *tuning.cases[0];
  const std::string cases =
      tuning.cases.size() == 1 ? full_name(first)
      : !first.drawn
          ? counted(tuning.cases.size(), "named case")
          : fmt::format("{} drawn from the domain{}", counted(tuning.cases.size(), "case"),
                        results.within.empty() ? "" : " within " + join(results.within, " "));
  return fmt::format("This holds for {} on {}, and was measured on {}.", first.operation,
                     results.devices.at(first.device).model, cases);
}

void write_tuning(Document& document, const Results& results) {
  // Until the run ends, the settings that lead may not have been checked.
  const std::optional<Tuning> tuning = results.whole() ? tuning_of(results) : std::nullopt;
  if (tuning) {
    document.statement(best_single(*tuning));
    write_rule(document, *tuning);
    document.paragraph(
        tuning_scope(results, *tuning) + " " + effort_text(results, *tuning) +
        " A time is a multiple of the fastest finalist's, by the geometric mean over the cases.");
    write_finalists(document, *tuning);
  } else if (results.whole()) {
    document.statement(
        {Tone::bad, "", "No setting can be recommended: none both passed and was timed."});
  }
  write_skipped(document, results);
}

}  // namespace assay
