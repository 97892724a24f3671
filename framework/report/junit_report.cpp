#include "report/junit_report.hpp"

#include "analysis/claims.hpp"
#include "report/cases.hpp"
#include "report/render/junit.hpp"
#include "report/verdicts.hpp"

namespace assay {
namespace {

JunitCase junit_case(const Results& results, const VariantRecord& variant, const Status& status) {
  JunitCase test{variant.operation, variant.own_name(), JunitCase::skipped, "it ran no case"};
  for (const CaseResult& result : results.cases) {
    const VariantResult* entry = result.entry(variant.name);
    if (entry == nullptr) continue;
    if (has_run(entry->outcome)) test.outcome = JunitCase::passed;
    if (!entry->reason.empty()) test.message = entry->reason;
    if (is_failure(entry->outcome) && test.text.empty())
      test.text = "To repeat it: " + repeat_command(results, result, *entry);
  }
  if (const auto failure = status.failed.find(variant.name); failure != status.failed.end()) {
    test.outcome = JunitCase::failed;
    test.message = failure->second;
  }
  return test;
}

}  // namespace

std::string junit_report(const Results& results, const std::vector<Verdict>& verdicts,
                         const ExitPolicy& policy) {
  const Status status = status_of(results, policy);
  std::vector<JunitCase> tests;
  for (const VariantRecord& variant : results.variants) {
    if (!variant.is_old_build()) tests.push_back(junit_case(results, variant, status));
  }
  for (const Verdict& verdict : verdicts) {
    const VariantRecord& subject = *verdict.subject;
    auto test = std::ranges::find(tests, subject.own_name(), &JunitCase::name);
    if (test == tests.end()) test = tests.insert(test, {subject.operation, subject.own_name()});
    const Statement answer = answer_of(results, verdict);
    test->text = answer.text() + (test->text.empty() ? "" : " ") + test->text;
    if (!subject.is_old_build() || !status.failed.contains(subject.name)) continue;
    test->outcome = JunitCase::failed;
    test->message = answer.headline();
  }
  for (const ClaimResult& tested : test_claims(results, verdicts)) {
    tests.push_back({results.experiment.value().name, tested.claim->text,
                     tested.standing == ClaimStatus::holds           ? JunitCase::passed
                     : tested.standing == ClaimStatus::does_not_hold ? JunitCase::failed
                                                                     : JunitCase::skipped,
                     name_of(tested.standing), tested.remark});
  }
  if (!results.complete)
    tests.push_back({"assay", "the run", JunitCase::failed, "it was cut short"});
  return junit_text("assay " + results.command, tests);
}

}  // namespace assay
