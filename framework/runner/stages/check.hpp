// Checks the variants of a job on one case after another.
#pragma once

#include "runner/evaluator.hpp"
#include "runner/observer.hpp"

#include <set>

namespace assay {

class CheckStage {
 public:
  CheckStage(Evaluator& evaluator, const Job& job)
      : evaluator_(evaluator),
        job_(job),
        listed_(static_cast<double>(std::ranges::count_if(
            job.cases, [](const PlannedCase& c) { return !c.result.drawn; }))) {}

  /// Adds the entries that the case lacks. Pass every case in turn, even those that lack none.
  void complete(PlannedCase& planned, const Progress& progress);

 private:
  Evaluator& evaluator_;
  const Job& job_;
  double listed_;  ///< The number of cases that were not drawn.
  /// A variant that hangs would otherwise cost a whole time-out on every case of a suite.
  std::set<std::string> hung_;
};

}  // namespace assay
