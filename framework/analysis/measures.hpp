// The figures that can be read off an entry, by the names that experiments use.
#pragma once

#include "analysis/comparison.hpp"

namespace assay {

/// A scale, times a power of the median time in ms.
struct Measure {
  const char* name;
  const char* words;
  const char* unit;  ///< "/s" follows the operation's own unit.
  int power;
  Metric metric;
  double (*scale)(const Results& results, const CaseResult& result, const VariantResult& entry);

  /// Whether the variant passed, and this was measured.
  bool available(const Results& results, const VariantResult& entry) const;
  Interval of(const Results& results, const CaseResult& result, const VariantResult& entry,
              double risk) const;
};

/// An unknown name is bad input.
const Measure& measure_named(const std::string& name);

/// The time that the device's ceilings allow for the case's bytes and flops; 0 if it has none.
double min_ms(const Results& results, const CaseResult& result);

}  // namespace assay
