// What a run of `tune` recommends: the best single setting, and a rule that picks among several.
#pragma once

#include "analysis/dispatch.hpp"

#include <set>

namespace assay {

/// Run time as a multiple of the fastest finalist's on each case.
struct Slowness {
  double mean = 1;  ///< The geometric mean.
  double worst = 1;
  int declined = 0;  ///< The cases that were not taken, and do not count above.
};

struct Tuning {
  /// Returns the best single setting, and those that the rule picks.
  std::set<std::size_t> recommended() const;
  Slowness slowness_of(std::size_t setting, const Subset& among) const;
  const VariantRecord& best() const { return *settings[rule.nodes[0].setting]; }

  std::vector<const VariantRecord*> settings;  ///< The finalists that failed nothing.
  std::vector<const CaseResult*> cases;        ///< Those on which they were all raced.
  Losses losses;
  std::vector<Trait> traits;
  DispatchRule rule;
  /// Each case is dispatched by a rule that was fitted without it. That takes two cases or more.
  std::optional<Slowness> held_out;
};

/// Returns each entry's run time in milliseconds, or infinity if it has none. Slow entries leave a
/// race early, and a machine's speed drifts, so each is compared with the entry that has the most
/// rounds, in the rounds that they share.
std::vector<double> paired_times(const std::vector<const VariantResult*>& entries);

/// Returns nothing if no setting was both right and timed.
std::optional<Tuning> tuning_of(const Results& results);

/// Returns the variants that failed a case, or were faster than the memory allows.
std::set<std::string> unsound_variants(const Results& results);

}  // namespace assay
