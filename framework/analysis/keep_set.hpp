// Chooses which variants of one job to keep. docs/method.md states the rules.
#pragma once

#include "analysis/contest.hpp"

namespace assay {

enum class Decision { keep, drop, undecided, broken };

const char* name_of(Decision decision);

class KeepSet {
 public:
  KeepSet(const JobTable& table, Axes ignored);

  /// For a broken subject, this is what the cases that it passes would give.
  Decision decision(std::size_t subject) const;
  bool is_dropped(std::size_t v) const { return dropped_[v]; }
  /// Whether the two can replace each other.
  bool are_tied(std::size_t subject, std::size_t rival) const;
  /// Whether `rival` would give way to the subject, if the subject were shown to cover it too.
  bool may_yield_to(std::size_t rival, std::size_t subject) const;

  Contest against_all(std::size_t v) const {
    return {&table_, v, table_.sound_rivals(v), ignored_};
  }
  Contest against_kept(std::size_t v) const;
  Contest against_one(std::size_t v, std::size_t rival) const {
    return {&table_, v, {rival}, ignored_};
  }

 private:
  bool covers_everywhere(std::size_t rival, std::size_t v) const;
  bool is_dominated(std::size_t v) const;
  void try_to_drop(std::size_t v);

  const JobTable& table_;
  Axes ignored_;
  mutable std::vector<std::optional<bool>> covers_everywhere_;
  std::vector<bool> dropped_;
};

/// Both of the questions that a verdict answers, for one job.
struct Standings {
  Standings(const Results& results, const std::string& operation, const std::string& device)
      : table(results, operation, device),
        keep(table, axes_named(results.ignored)),
        by_speed(table, Axes().set()) {}
  Standings(const Standings&) = delete;

  /// Returns the contests that the subject has not won, and whose outcome would change what its
  /// verdict says. There is none once it is shown to be the fastest somewhere.
  std::vector<Contest> open_contests(std::size_t subject) const;

  JobTable table;
  KeepSet keep;
  KeepSet by_speed;
};

}  // namespace assay
