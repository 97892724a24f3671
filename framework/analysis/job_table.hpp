// The timed cases and the variants of one operation on one device, as a table with indices.
#pragma once

#include "analysis/cover.hpp"

#include <unordered_map>

namespace assay {

class JobTable {
 public:
  /// Takes the operation and the device of `member`.
  JobTable(const Results& results, const TimeRules& rules, const VariantRecord& member);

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

  /// Each pair's times are compared only once.
  RivalComparison compare(std::size_t c, std::size_t rival, std::size_t v,
                          const std::vector<std::string>& ignored) const;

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

  const TimeRules& rules_;
  std::vector<const CaseResult*> cases_;
  std::vector<Noise> noises_;
  std::vector<Column> variants_;
  mutable std::unordered_map<std::size_t, TimeRatios> times_;
};

}  // namespace assay
