// The order of the variants on each timed case of a job.
#pragma once

#include "analysis/job_table.hpp"

namespace assay {

struct Ranking {
  const CaseResult* result;
  std::string fastest;  ///< It has the least median run time, of those that are not broken.
  bool clear = false;   ///< It is shown to be faster than every other of those.
  /// Each timed variant's run time over that of the fastest, as the median of their paired rounds.
  std::map<std::string, double> ratios;
};

/// Leaves out the cases on which no sound variant was timed.
std::vector<Ranking> rankings_of(const JobTable& table);

}  // namespace assay
