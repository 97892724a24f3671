// Decides from paired samples which of two variants is faster on one case. The answer holds
// whenever the sampling stops, so one rule serves a running race and a stored file.
#pragma once

#include "analysis/statistics.hpp"
#include "model/results.hpp"

namespace assay {

enum class Metric { run, prepare_and_run };

enum class Relation { faster, slower, equal, unclear };

const char* name_of(Relation relation);

/// Describes the first variant relative to the second.
struct Comparison {
  /// The first variant's time divided by the second's. The lower end is the one that shows it
  /// slower, and the upper end the one that shows it no worse.
  Interval ratio;
  Relation relation = Relation::unclear;
  bool no_worse = false;  ///< It is shown to be slower by at most the margin.
  bool under_floor =
      false;  ///< Its median is slower by over the margin, but by less than the floor.
  std::size_t rounds = 0;
};

struct Rule {
  double margin = 0;  ///< A difference counts if it is over this share of the time, and the floor.
  double floor_ms = 0;
  double win_risk = 0;  ///< The chance of wrongly calling a variant slower.
  /// The chance of wrongly calling it no worse. A DROP needs that on every case, so this risk need
  /// not be divided among them.
  double cover_risk = 0.05;
};

/// A search may try to confirm this many wins for each subject.
inline constexpr int confirmations_per_subject = 20;

/// Returns the risk for one comparison, where a win on any of so many cases would give a KEEP.
double win_risk_among(const Results& results, std::size_t cases);
/// Returns the rule for the cases of one operation on one device.
Rule rule_for(const Results& results, const std::string& operation, const std::string& device);

Comparison compare(const VariantResult& first, const VariantResult& second, Metric metric,
                   const Rule& rule);

std::vector<double> times_ms(const VariantResult& entry, Metric metric);

}  // namespace assay
