// The quantities that can be computed from a variant's result, under their names in experiments.
#pragma once

#include "analysis/comparison.hpp"

namespace assay {

/// A measure's value is `scale` times the median time in ms raised to `power`.
struct Measure {
  const char* name;
  const char* words;
  const char* unit;  ///< "/s" follows the operation's own unit.
  int power;
  Metric metric;
  double (*scale)(const Results& results, const CaseResult& result, const VariantResult& entry);
  /// For an error, its values over several seeds.
  std::vector<double> VariantResult::*draws = nullptr;
  /// If it is set, this is added to each time.
  double (*fixed_ms)(const CaseResult& result, const VariantResult& entry) = nullptr;

  /// Whether the variant passed, and this was measured.
  bool available(const Results& results, const VariantResult& entry) const;
  Interval of(const Results& results, const CaseResult& result, const VariantResult& entry,
              double risk) const;
};

/// Throws if the name is unknown.
const Measure& measure_named(const std::string& name);

/// Returns the minimum time that the device's ceilings allow for the case, or 0 without ceilings.
double min_ms(const Results& results, const CaseResult& result);

/// Returns the rate of the entry's median run as a multiple of the memory's, or 0 if it is unknown.
double memory_share(const Results& results, const CaseResult& result, const VariantResult& entry);
/// Whether the run was too fast to have read its input, even allowing for caches.
bool is_impossibly_fast(const Results& results, const CaseResult& result,
                        const VariantResult& entry);

}  // namespace assay
