// What changed between two runs. Their samples are unpaired, so drift between them looks like
// change.
#pragma once

#include "analysis/comparison.hpp"

namespace assay {

enum class ChangeKind { lost_pass, slower, faster, gained_pass, none };

const char* name_of(ChangeKind kind);

/// One variant on one case that both runs have.
struct Change {
  const CaseResult* result;  ///< The case in the newer run.
  const VariantResult* before;
  const VariantResult* after;
  ChangeKind kind = ChangeKind::none;
  Metric metric = Metric::run;  ///< The metric that changed.

  bool is_regression() const { return kind == ChangeKind::lost_pass || kind == ChangeKind::slower; }
};

struct Changes {
  std::vector<Change> entries;
  std::vector<std::string> vanished;  ///< Variants that the new run lacks: each is a regression.
  std::vector<std::string> warnings;  ///< Differences that make the runs hard to compare.
  double margin = 0;
};

Changes changes_between(const Results& before, const Results& after, double margin,
                        double floor_ms);

}  // namespace assay
