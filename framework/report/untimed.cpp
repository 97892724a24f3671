#include "report/untimed.hpp"

#include "report/cases.hpp"
#include "report/numbers.hpp"

#include <assay/error.hpp>

namespace assay {
namespace {

void write_group(Document& document, const Results& results, const Cases& cases,
                 const Measure& measure) {
  const CaseNames names(cases);
  Table table{{{"case"}}};
  const std::vector<std::string> variants = variants_in(cases);
  for (const std::string& variant : variants) table.columns.push_back({short_name(variant), true});
  for (const CaseResult* result : cases) {
    std::vector<std::string>& row = table.rows.emplace_back(1, names.own(*result));
    for (const std::string& variant : variants) {
      const VariantResult* entry = result->entry(variant);
      if (entry == nullptr) {
        row.emplace_back();
      } else if (measure.available(results, *entry)) {
        row.push_back(with_unit(measure.of(results, *result, *entry, 0.05).median, measure.unit));
      } else {
        row.emplace_back(entry->outcome == Outcome::passed ? "" : name_of(entry->outcome));
      }
    }
  }
  const std::string shared = names.shared();
  document.heading(concat("The ", measure.words, shared.empty() ? "" : " with ", shared));
  document.table(table);
}

}  // namespace

void write_untimed_groups(Document& document, const Results& results) {
  if (!results.experiment) return;
  for (const CaseGroup& group : results.experiment->groups) {
    const Measure& measure = measure_named(group.plot);
    if (group.timed || measure.power != 0) continue;
    for (const Cases& cases : cases_in(results, group))
      write_group(document, results, cases, measure);
  }
}

}  // namespace assay
