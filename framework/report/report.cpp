#include "report/report.hpp"

#include "analysis/shards.hpp"
#include "base/text.hpp"
#include "report/claims.hpp"
#include "report/coverage.hpp"
#include "report/json_report.hpp"
#include "report/junit_report.hpp"
#include "report/measurements.hpp"
#include "report/plots.hpp"
#include "report/tuning.hpp"
#include "report/untimed.hpp"
#include "report/verdicts.hpp"
#include "report/winners.hpp"

#include <assay/error.hpp>

#include <map>

namespace assay {
namespace {

void write_weaker_checks(Document& document, const Results& results) {
  std::map<std::string, std::vector<std::string>> by_class;
  for (const VariantRecord& variant : results.variants) {
    if (variant.accuracy_rank < 0) by_class[variant.accuracy].push_back(variant.name);
  }
  for (const auto& [accuracy, names] : by_class) {
    document.paragraph("Checked by the weaker bound of accuracy class '" + accuracy +
                       "': " + join(names, ", ") + ".");
  }
}

/// Says why partial results have no verdict. The text is empty if the results are whole.
std::string gap_text(const Results& results) {
  if (!results.complete)
    return "This run was cut short: some cases are missing, so it has no verdict.";
  if (results.whole()) return "";
  return "This is only " + shards_text(results.shards.held, results.shards.count) +
         ", so it has no verdict. assay merge joins shards.";
}

std::string checks_text(const Results& results) {
  std::vector<std::string> failed;
  std::size_t passed = 0;
  for (const VariantRecord& variant : results.variants) {
    bool fails = false;
    bool passes = false;
    for (const CaseResult& result : results.cases) {
      const VariantResult* entry = result.entry(variant.name);
      fails = fails || (entry != nullptr && is_failure(entry->outcome));
      passes = passes || (entry != nullptr && entry->outcome == Outcome::passed);
    }
    if (fails) failed.push_back(variant.name);
    if (passes) ++passed;
  }
  if (!failed.empty()) return "Failed a check: " + in_prose(failed) + ".";
  return passed == 0 ? "No variant could run."
                     : counted(passed, "variant") + " ran, and none failed a check.";
}

class Report {
 public:
  Report(const Results& results, const std::vector<Verdict>& verdicts, Format format)
      : results_(results),
        verdicts_(verdicts),
        claims_(test_claims(results, verdicts)),
        document_(format) {}

  std::string for_terminal() {
    if (results_.experiment) document_.title(title());
    answers();
    write_set_up(document_, results_);
    write_claims(document_, results_, claims_);
    write_failures(document_, results_);
    // A search has no table of times, and named cases need no other.
    if (!results_.searched_s.empty()) write_winners(document_, results_, verdicts_);
    write_evidence(document_, results_, verdicts_);
    write_published(document_, results_);
    measurements();
    write_machine(document_, results_);
    return document_.text();
  }

  std::string for_page() {
    document_.title(title());
    answers();
    write_set_up(document_, results_);
    write_claims(document_, results_, claims_);
    write_winners(document_, results_, verdicts_);
    for (const Plot& plot : plots_of(results_)) document_.figure(svg_text(plot));
    write_published(document_, results_);
    write_failures(document_, results_);
    measurements();
    write_evidence(document_, results_, verdicts_);
    document_.heading("The machine");
    write_machine(document_, results_);
    document_.paragraph(concat("Measured by assay ", results_.command, ", version ",
                               results_.assay_version, " (", results_.commit, "), at ",
                               results_.date, ", with seed ", results_.seed, "."));
    return document_.text();
  }

  std::string for_tuning() {
    if (is_page()) document_.title(title());
    document_.lead(gap_text(results_));
    write_tuning(document_, results_);
    write_absent_detectors(document_, results_);
    if (const std::string text = throttling_text(results_); !text.empty())
      document_.paragraph(text);
    write_machine(document_, results_);
    return document_.text();
  }

  bool is_page() const { return document_.is_page(); }

 private:
  std::string title() const {
    if (results_.experiment) return results_.experiment->question;
    std::vector<std::string> operations;
    for (const VariantRecord& variant : results_.variants) {
      if (!contains(operations, variant.operation)) operations.push_back(variant.operation);
    }
    return "Assay on " + in_prose(operations);
  }

  void answers() {
    document_.lead(gap_text(results_));
    document_.lead(claims_text(results_, claims_));
    write_answers(document_, results_, verdicts_);
    if (results_.whole() && claims_.empty() && verdicts_.empty())
      document_.lead(join(words(winners_text(results_) + " " + checks_text(results_)), " "));
    if (const std::string text = throttling_text(results_); !text.empty())
      document_.paragraph(text);
  }

  void measurements() {
    write_weaker_checks(document_, results_);
    write_checks(document_, results_);
    write_coverage(document_, results_);
    write_untimed_groups(document_, results_);
    write_timings(document_, results_);
    if (results_.experiment) write_stages(document_, results_);
  }

  const Results& results_;
  const std::vector<Verdict>& verdicts_;
  std::vector<ClaimResult> claims_;
  Document document_;
};

}  // namespace

std::string report_text(const Results& results, Format format, const ExitPolicy& policy) {
  const std::vector<Verdict> verdicts = results.whole() ? decide(results) : std::vector<Verdict>{};
  if (format == Format::csv) return csv_text(flat_table(results, verdicts));
  if (format == Format::json) return json_report(results, verdicts);
  if (format == Format::junit) return junit_report(results, verdicts, policy);
  Report report(results, verdicts, format);
  if (results.is_tuning()) return report.for_tuning();
  return report.is_page() ? report.for_page() : report.for_terminal();
}

std::string table_text(const Table& table, Format format) {
  if (format == Format::csv) return csv_text(table);
  if (format == Format::json) return json_rows(table);
  Document document(format);
  document.table(table);
  return document.text();
}

}  // namespace assay
