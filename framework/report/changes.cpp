#include "report/changes.hpp"

#include "base/text.hpp"
#include "report/cases.hpp"
#include "report/render/junit.hpp"
#include "report/report.hpp"

#include <assay/error.hpp>

#include <fmt/format.h>

#include <utility>

namespace assay {
namespace {

Table change_table(const Changes& changes) {
  Table table{{{"variant"},
               {"case"},
               {"change"},
               {"time"},
               {"old ms", true},
               {"new ms", true},
               {"new/old", true},
               {"reason"}}};
  for (const std::string& variant : changes.vanished) {
    table.rows.push_back(
        {variant, "", "vanished", "", "", "", "", "the new run lacks this variant"});
    table.style(2, class_of(Tone::bad));
  }
  for (const Change& change : changes.entries) {
    auto& row = table.rows.emplace_back();
    row = {change.after->variant, full_name(*change.result), name_of(change.kind)};
    if (!change.before->samples.empty() && !change.after->samples.empty()) {
      const double before = median(times_ms(*change.before, change.metric));
      const double after = median(times_ms(*change.after, change.metric));
      row.insert(row.end(), {change.metric == Metric::run ? "run" : "prepare and run",
                             significant(before), significant(after), significant(after / before)});
    }
    if (change.kind != ChangeKind::none)
      table.style(2, class_of(change.is_regression() ? Tone::bad : Tone::good));
    row.resize(table.columns.size());
    if (change.kind == ChangeKind::lost_pass)
      row.back() = concat(name_of(change.after->outcome), ": ", change.after->reason);
  }
  return table;
}

std::string changes_as_junit(const Changes& changes) {
  std::map<std::string, JunitCase> by_variant;
  for (const std::string& variant : changes.vanished)
    by_variant[variant] = {"", variant, JunitCase::failed, "the new run lacks this variant"};
  for (const Change& change : changes.entries) {
    JunitCase& test =
        by_variant.try_emplace(change.after->variant, JunitCase{"", change.after->variant})
            .first->second;
    if (!change.is_regression()) continue;
    const std::string line = concat(name_of(change.kind), " at ", full_name(*change.result), ".");
    if (std::exchange(test.outcome, JunitCase::failed) != JunitCase::failed) test.message = line;
    test.text += line + " ";
  }
  std::vector<JunitCase> tests;
  tests.reserve(by_variant.size());
  for (const auto& [variant, test] : by_variant)
    tests.emplace_back(test).group = variant.substr(0, variant.find('/'));
  return junit_text("assay compare", tests);
}

}  // namespace

std::string changes_text(Changes changes, Format format) {
  std::vector<Change>& entries = changes.entries;
  std::ranges::stable_sort(entries, {}, &Change::kind);
  if (format == Format::junit) return changes_as_junit(changes);
  if (format == Format::csv || format == Format::json)
    return table_text(change_table(changes), format);

  const std::size_t compared = entries.size();
  const auto regressions = std::ranges::count_if(entries, &Change::is_regression);
  std::erase_if(entries, [](const Change& c) {
    return c.kind == ChangeKind::none && c.after->samples.empty();
  });
  Document document(format);
  if (format == Format::html) document.title("Assay on two runs");
  if (!changes.vanished.empty())
    document.statement(
        {Tone::bad, "", "A regression: the new run lacks " + in_prose(changes.vanished) + "."});
  if (changes.vanished.empty() || regressions > 0) {
    document.statement(
        {regressions == 0 ? Tone::good : Tone::bad, "",
         fmt::format("{} among the {} that both runs have.",
                     regressions == 0 ? "No regression" : counted(regressions, "regression"),
                     counted(compared, "result"))});
  }
  for (const std::string& warning : changes.warnings)
    document.paragraph("Warning: " + warning + ".");
  document.table(change_table(changes));
  document.paragraph(
      fmt::format("The samples are unpaired: a change is reported if the two medians' intervals "
                  "are over {:g}% apart, which drift between the runs can also cause. "
                  "To confirm a change, give assay compare the two builds.",
                  100 * changes.margin));
  return document.text();
}

}  // namespace assay
