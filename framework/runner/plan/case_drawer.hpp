// Finds cases in a job's domain that the operation takes, that are cheap enough, and that a variant
// supports.
#pragma once

#include "runner/evaluator.hpp"
#include "runner/plan/draw_schedule.hpp"
#include "runner/plan/large_coverage.hpp"
#include "runner/plan/planner.hpp"

#include <set>

namespace assay {

/// A variant for which cases are drawn.
struct Taker {
  /// Drawing ends for a variant after 60 slots in a row for which there was no case.
  bool is_exhausted() const { return empty_slots >= 60; }

  const SelectedVariant* variant;
  std::vector<Settings> accepted;
  LargeCoverage coverage;
  int empty_slots = 0;
  int offers = 0;    ///< The slots that had a valid case.
  int declined = 0;  ///< The slots whose first case it did not support.
};

class CaseDrawer {
 public:
  /// With `timed` it draws from the job's timed domain.
  CaseDrawer(Evaluator& evaluator, Planner& planner, const Job& job, std::uint64_t seed, bool timed)
      : evaluator_(evaluator), planner_(planner), job_(job), seed_(seed), timed_(timed) {}

  /// Forgets the cases of the last slot. Pointers to them become invalid.
  void begin_slot() { candidates_.clear(); }
  /// Returns null if it finds no case. If `seen` is given, it returns none whose key is in there.
  const PlannedCase* choose(const DrawSlot& slot, Taker& taker,
                            std::set<std::string>* seen = nullptr);
  /// Returns null if the operation refuses the case.
  const PlannedCase* described(const Settings& settings);

  /// Throws if the operation refused every candidate, as it may after --within.
  void require_a_valid_case() const;

 private:
  const PlannedCase* first_supported(const DrawSlot& slot, Taker& taker,
                                     std::set<std::string>* seen);
  const PlannedCase* most_new(const DrawSlot& slot, const Taker& taker);
  const PlannedCase* candidate_to_check(Wish wish, double max_cost);
  const PlannedCase* candidate_to_time(Wish wish, double max_cost);
  bool may_exceed(double cost);

  Evaluator& evaluator_;
  Planner& planner_;
  const Job& job_;
  std::uint64_t seed_;
  bool timed_;
  std::map<Settings, std::optional<PlannedCase>> candidates_;
  std::string refusal_;
  bool any_valid_ = false;
  double excess_cost_ = 0;
};

}  // namespace assay
