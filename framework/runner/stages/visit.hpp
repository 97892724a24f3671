// Takes paired rounds of one case in one worker: each variant runs once per round, in a random
// order.
#pragma once

#include "runner/evaluator.hpp"

namespace assay {

using Variants = std::vector<const SelectedVariant*>;

/// A race looks at its samples after this many rounds, and then starts a new worker, since rounds
/// within one process are not independent.
inline constexpr int rounds_per_visit = 6;

struct VisitOptions {
  std::uint64_t seed = 0;
  bool warm_cache = false;
  /// On a GPU that is throttled all the time, the rounds are kept after all. This is never for a
  /// verdict.
  bool tolerates_throttling = false;
};

class Visit {
 public:
  /// The rounds go on from those that the case has.
  Visit(Evaluator& evaluator, PlannedCase& planned, const VisitOptions& options);

  /// Times the variants that have passed the case. `control` is timed twice, unless it is null.
  /// With `judges_last`, the last round's outputs are judged for certain.
  void take(const Variants& variants, int rounds, const SelectedVariant* control = nullptr,
            bool judges_last = true);
  /// Returns the time that the variant's last sample took, with all its overhead.
  double cost_s(const SelectedVariant& variant) { return cost_s_[&variant]; }

 private:
  void take_sample(const SelectedVariant& variant, VariantResult& entry, Timing timing);
  /// Records the GPU's clock, and returns whether the round that has just ended counts.
  bool counts();

  Evaluator& evaluator_;
  PlannedCase& planned_;
  const VisitOptions& options_;
  int worker_ = 0;
  int round_ = 0;
  int retries_left_ = 2 * rounds_per_visit;
  double round_s_ = 0;
  std::map<const SelectedVariant*, double> cost_s_;
};

/// Returns the number of samples that the variant has on the case.
int rounds_of(const CaseResult& result, const SelectedVariant& variant);

}  // namespace assay
