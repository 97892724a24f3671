// Takes one job through its stages: checks, drawn cases, timing or a search, and shrinking.
#pragma once

#include "runner/results_store.hpp"
#include "runner/session.hpp"

namespace assay {

/// Hands out consecutive parts of the progress bar, in proportion to their weights.
class ProgressParts {
 public:
  ProgressParts(Observer& observer, const RunPlan& plan);

  const Progress& next(double weight) {
    return current_ = {current_.observer, current_.begin + current_.length, weight / total_};
  }
  const Progress& current() const { return current_; }

 private:
  Progress current_;
  double total_ = 0;
};

struct JobRun {
  void run() const;

  const Request& request;
  Arena arena;
  Planner& planner;
  ProgressParts& progress;
  double budget_share = 1;  ///< The jobs that can run share the budget equally.

 private:
  /// Checks the cases that were not drawn, and times the timed ones. Returns their number.
  int run_listed(bool timed) const;
  void check_drawn(std::optional<double> budget_s, bool fills_budget) const;
  void tune() const;
};

}  // namespace assay
