// Two variants' paired samples on one case: which is faster, and how sure that is.
#pragma once

#include "analysis/statistics.hpp"
#include "model/results.hpp"

namespace assay {

enum class Metric { run, prepare_and_run };

enum class Relation { faster, slower, equal, unclear };

const char* name_of(Relation relation);

/// Of the first variant to the second.
struct Comparison {
  Interval ratio;  ///< Of their times.
  Relation relation = Relation::unclear;
  bool no_worse = false;  ///< Shown to be at most the margin slower.
  bool workers_disagree = false;
  std::size_t rounds = 0;
};

inline constexpr double min_margin_ms = 1e-3;

struct Margins {
  double share = 0;  ///< Or 1 microsecond, if that is more.
  /// How far apart the control came out, as a share. A smaller difference is never called.
  double noise = 0;
};

Comparison compare(const VariantResult& first, const VariantResult& second, Metric metric,
                   Margins margins, double risk);

std::vector<double> times_ms(const VariantResult& entry, Metric metric);

/// Whether one is a subject and the other a rival.
bool are_compared(const VariantRecord& a, const VariantRecord& b);

/// On one case: two metrics, for each pair that is compared and for the control.
std::size_t comparisons_among(const std::vector<const VariantRecord*>& variants);

}  // namespace assay
