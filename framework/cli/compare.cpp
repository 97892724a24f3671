#include "analysis/regression.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "model/results_file.hpp"
#include "report/cases.hpp"
#include "report/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

Results finished_results(const std::string& file) {
  Results results = read_results(file);
  if (!results.complete) invalid(file, " was cut short; finish it with --resume");
  return results;
}

Table table_of(const Changes& changes) {
  Table table{{{"variant"},
               {"case"},
               {"change"},
               {"time"},
               {"old ms", true},
               {"new ms", true},
               {"new/old", true},
               {"reason"}}};
  for (const std::string& variant : changes.vanished)
    table.rows.push_back(
        {variant, "", "vanished", "", "", "", "", "the new run lacks this variant"});
  for (const Change& change : changes.entries) {
    auto& row = table.rows.emplace_back();
    row = {change.after->variant, full_name(*change.result), name_of(change.kind)};
    if (!change.before->samples.empty() && !change.after->samples.empty()) {
      const double before = median(times_ms(*change.before, change.metric));
      const double after = median(times_ms(*change.after, change.metric));
      row.insert(row.end(), {change.metric == Metric::run ? "run" : "prepare and run",
                             significant(before), significant(after), significant(after / before)});
    }
    row.resize(table.columns.size());
    if (change.kind == ChangeKind::lost_pass)
      row.back() = concat(name_of(change.after->outcome), ": ", change.after->reason);
  }
  return table;
}

std::string comparison_text(Changes changes, const Arguments& arguments) {
  std::vector<Change>& entries = changes.entries;
  std::ranges::stable_sort(entries, {}, &Change::kind);
  if (arguments.format == Format::csv || arguments.format == Format::json)
    return table_text(table_of(changes), arguments.format);

  const std::size_t compared = entries.size();
  const auto regressions = std::ranges::count_if(entries, &Change::is_regression);
  std::erase_if(entries, [](const Change& c) {
    return c.kind == ChangeKind::none && c.after->samples.empty();
  });
  Document document(arguments.format);
  if (!changes.vanished.empty())
    document.lead("A regression: the new run lacks " + in_prose(changes.vanished) + ".");
  if (changes.vanished.empty() || regressions > 0) {
    document.lead(
        fmt::format("{} among the {} that both runs have.",
                    regressions == 0 ? "No regression" : counted(regressions, "regression"),
                    counted(compared, "result")));
  }
  for (const std::string& warning : changes.warnings)
    document.paragraph("Warning: " + warning + ".");
  document.table(table_of(changes));
  document.paragraph(
      fmt::format("The samples are unpaired: a change is reported if the two medians' intervals "
                  "are over {:g}% apart, which drift between the runs can also cause. "
                  "To confirm a change, time both builds together with assay decide.",
                  100 * arguments.request.margin));
  return document.text();
}

int compare_runs(const Arguments& arguments) {
  if (arguments.request.filters.size() != 2)
    invalid("compare needs two results files: the old, then the new");
  const Results before = finished_results(arguments.request.filters[0]);
  const Results after = finished_results(arguments.request.filters[1]);
  const Changes changes = changes_between(before, after, arguments.request.margin);
  if (changes.vanished.empty() && std::ranges::none_of(changes.entries, [](const Change& c) {
        return c.before->outcome == Outcome::passed || c.after->outcome == Outcome::passed;
      })) {
    tell("there is nothing to compare: no variant passed a case that both files have");
    return exit_nothing_ran;
  }
  if (arguments.format == Format::csv || arguments.format == Format::json) {
    tell("the samples are unpaired");
    for (const std::string& warning : changes.warnings) tell(warning);
  }
  std::fputs(comparison_text(changes, arguments).c_str(), stdout);
  const bool worse =
      !changes.vanished.empty() || std::ranges::any_of(changes.entries, &Change::is_regression);
  return worse ? exit_failed : exit_fine;
}

}  // namespace

const Command compare_command{
    .name = "compare",
    .operands = "OLD NEW",
    .summary = "Compares two results files, and fails on a slower time or a lost pass.",
    .example = "assay compare main.json branch.json --margin 10",
    .flags = "margin format",
    .run = compare_runs};

}  // namespace assay
