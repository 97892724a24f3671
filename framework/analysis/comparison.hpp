// Decides from paired samples which of two variants is faster on one case.
#pragma once

#include "analysis/statistics.hpp"
#include "model/results.hpp"

namespace assay {

enum class Metric { run, prepare_and_run };

enum class Relation { faster, slower, equal, unclear };

const char* name_of(Relation relation);

/// Describes the first variant relative to the second.
struct Comparison {
  Interval ratio;  ///< The first variant's time divided by the second's.
  Relation relation = Relation::unclear;
  bool no_worse = false;  ///< It is shown to be slower by at most the margin.
  bool workers_disagree = false;
  std::size_t rounds = 0;
};

inline constexpr double min_margin_ms = 1e-3;

struct Margins {
  double share = 0;  ///< The margin is this fraction of the time, but at least 1 microsecond.
  /// The relative difference that the control showed. A smaller difference is never reported.
  double noise = 0;
};

Comparison compare(const VariantResult& first, const VariantResult& second, Metric metric,
                   Margins margins, double risk);

std::vector<double> times_ms(const VariantResult& entry, Metric metric);

/// Whether one is a subject and the other a rival.
bool are_compared(const VariantRecord& a, const VariantRecord& b);

/// Counts the comparisons on one case: two metrics per compared pair, and two for the control.
std::size_t comparisons_among(const std::vector<const VariantRecord*>& variants);

}  // namespace assay
