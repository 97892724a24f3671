// Which variants a run evaluates on which cases, and what it has found so far.
#pragma once

#include "model/domain.hpp"
#include "protocol/messages.hpp"

#include <set>

namespace assay {

/// A variant with its options set.
struct SelectedVariant {
  VariantRecord record;
  const VariantInfo* info = nullptr;

  VariantSpec spec() const { return {info->file, record.options}; }
};

struct PlannedCase {
  CaseSpec spec;
  CaseResult result;    ///< It has no entries until a stage adds them.
  double cost = 0;      ///< See assay_case.
  bool named = false;   ///< The user gave its settings or its files.
  int error_draws = 0;  ///< Unless it is 0, the errors are measured with this many seeds.
};

/// The variants of one operation on one device, and their cases.
struct Job {
  const OperationInfo* operation = nullptr;
  std::string device;
  std::vector<SelectedVariant> variants;
  std::vector<PlannedCase> cases;
  std::optional<Domain> domain;        ///< It is set if cases are to be drawn too.
  std::optional<Domain> timed_domain;  ///< It is set if the verdicts are to come from a search.
  bool tunes = false;
  std::set<std::string> recommended;  ///< The settings that `tune` is to check now.

  std::string key() const { return operation->name + " " + device; }
  /// An old build, a variant that has passed before, and a setting that `tune` does not recommend
  /// are checked only where they are timed.
  bool needs_check(const SelectedVariant& variant) const {
    const VariantRecord& record = variant.record;
    return tunes ? recommended.contains(record.name)
                 : record.checked_on.empty() && !record.is_old_build();
  }
  bool has_subject() const {
    return std::ranges::any_of(variants, [](const SelectedVariant& v) { return v.record.subject; });
  }
  SelectedVariant& variant(const std::string& name) {
    return *std::ranges::find(variants, name,
                              [](const SelectedVariant& v) { return v.record.name; });
  }
};

struct RunPlan {
  Results header;  ///< Everything but the variants and the cases.
  std::vector<Job> jobs;

  /// Returns the header, with every variant and every case that has been evaluated.
  Results results() const {
    return results_where([](const CaseResult& result) { return !result.entries.empty(); });
  }
  /// Leaves out the many cases that were only checked, and that every variant passed.
  Results results_for_verdicts() const {
    return results_where([](const CaseResult& result) {
      return std::ranges::any_of(result.entries, [&](const VariantResult& entry) {
        return result.timed || entry.outcome != Outcome::passed;
      });
    });
  }

  Results results_where(bool (*wanted)(const CaseResult&)) const {
    Results all = header;
    for (const Job& job : jobs) {
      for (const SelectedVariant& variant : job.variants) all.variants.push_back(variant.record);
      for (const PlannedCase& planned : job.cases) {
        if (wanted(planned.result)) all.cases.push_back(planned.result);
      }
    }
    return all;
  }
};

}  // namespace assay
