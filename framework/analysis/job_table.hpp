// The timed cases and the variants of one operation on one device, as a table with indices.
#pragma once

#include "analysis/cover.hpp"

#include <unordered_map>

namespace assay {

class JobTable {
 public:
  JobTable(const Results& results, const std::string& operation, const std::string& device);

  const Rule& rule() const { return rule_; }
  /// Whether its timed cases were drawn from the domain.
  bool is_searched() const { return searched_; }

  /// The variants come in order of preference: the faster first, and by name within 0.5%.
  std::size_t variant_count() const { return variants_.size(); }
  const VariantRecord& variant(std::size_t v) const { return *variants_[v].record; }
  /// Whether it failed any case, even one that was only checked.
  bool is_broken(std::size_t v) const { return variants_[v].broken; }
  /// Returns a case on which its rate was beyond the hardware's, or null.
  const CaseResult* impossible_case(std::size_t v) const { return variants_[v].impossible; }
  /// Whether its times can be set against others'.
  bool is_sound(std::size_t v) const { return !is_broken(v) && impossible_case(v) == nullptr; }
  const std::vector<std::size_t>& passed_cases(std::size_t v) const { return variants_[v].passed; }
  const std::vector<const CaseResult*>& not_run(std::size_t v) const {
    return variants_[v].not_run;
  }

  std::size_t case_count() const { return cases_.size(); }
  const CaseResult& case_at(std::size_t c) const { return *cases_[c]; }

  /// The cases that were only checked, and that some variant declined.
  const std::vector<const CaseResult*>& declined_cases() const { return declined_; }

  /// Returns the rivals of `v` whose times can be trusted.
  std::vector<std::size_t> sound_rivals(std::size_t v) const;
  /// Each pair is compared only once.
  const RivalComparison& compare(std::size_t c, std::size_t rival, std::size_t v) const;

 private:
  struct Column {
    const VariantRecord* record;
    std::vector<const VariantResult*> results;  ///< By case; null where it was not evaluated.
    std::vector<std::size_t> passed;
    std::vector<const CaseResult*> not_run;
    bool broken = false;
    const CaseResult* impossible = nullptr;
    double slowness = 0;  ///< The mean log of its median time over the best on the case.
  };

  void sort_by_preference();

  Rule rule_;
  bool searched_ = false;
  std::vector<const CaseResult*> cases_;
  std::vector<const CaseResult*> declined_;
  std::vector<Column> variants_;
  mutable std::unordered_map<std::size_t, RivalComparison> compared_;
};

}  // namespace assay
