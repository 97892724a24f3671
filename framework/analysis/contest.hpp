// One variant against a set of rivals, over all the cases of their job.
#pragma once

#include "analysis/job_table.hpp"

namespace assay {

/// A search gives DROP only if a niche that it missed would be at most this share of the domain.
inline constexpr double max_niche = 0.05;

struct Contest {
  /// Yes if a rival covers the case, and no if all are shown not to.
  Cover cover(std::size_t c) const;
  /// Estimates how much longer the best rival takes, of those that lack nothing else. It is
  /// infinite if there is none.
  double lead(std::size_t c) const;
  /// Returns the rivals that more rounds could settle on the case, the fastest first.
  std::vector<std::size_t> unclear_rivals(std::size_t c) const;
  /// Returns the cases, timed or only checked, that the variant passed and every rival declined.
  std::vector<const CaseResult*> handled_alone() const;

  /// Whether there is a case on which no rival can replace the variant.
  bool is_won() const;
  /// Likewise, but some rival must run that case.
  bool is_won_in_a_race() const;
  /// Whether the rivals can replace it on every case, or in a search on all but `max_niche`.
  bool is_lost() const;

  struct Draws {
    int all = 0;
    int uncovered = 0;
  };
  /// Counts the cases that were drawn for the variant.
  Draws draws() const;

  const JobTable* table;
  std::size_t variant;
  std::vector<std::size_t> rivals;
  Axes ignored;
};

}  // namespace assay
