// The timed cases of a search, and the rounds that are taken on them.
#pragma once

#include "runner/stages/timing.hpp"

namespace assay {

class SearchCases {
 public:
  explicit SearchCases(const Arena& arena);

  std::size_t size() const { return places_.size(); }
  bool has(const std::string& key) const { return places_.contains(key); }
  /// Whether the subject is worth a search: it has not hung, and the new build of `compare` has it.
  bool can_race(const SelectedVariant& subject) const;

  /// Adds the case if it is new. Checks and times the subjects and their rivals, unless that is
  /// done.
  CaseResult& race(const PlannedCase& drawn, const Variants& subjects);
  /// With `afresh`, the case's samples are discarded, and every variant that passed is timed.
  const CaseResult& race_again(const std::string& key, const Variants& variants, bool afresh);

 private:
  void note_failures(const CaseResult& result);
  bool is_hopeless(const SelectedVariant& rival, const CaseResult& result) const;

  const Arena& arena_;
  std::map<std::string, std::size_t> places_;  ///< Each case's index in the job, by key.
  /// The variants that have failed: true for one that hung, since each hang costs a time-out.
  std::map<std::string, bool> failed_;
};

}  // namespace assay
