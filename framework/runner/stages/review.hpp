// A search's standings as they are now, and the work that they call for.
#pragma once

#include "analysis/keep_set.hpp"
#include "runner/stages/timing.hpp"

#include <set>

namespace assay {

/// A further visit to a case that the search has.
struct Revisit {
  Variants variants;
  bool afresh = false;
};
/// By the case's key.
using Revisits = std::map<std::string, Revisit>;

class Review {
 public:
  explicit Review(const Arena& arena);

  /// Whether more cases could change what the subject's verdict says.
  bool is_open(const SelectedVariant& subject) const;
  /// Returns the subjects' most promising cases, each with its subject.
  std::set<std::pair<Settings, const SelectedVariant*>> summits() const;
  /// Returns the visits that could confirm a win. A case that looks like one gets a second visit,
  /// and if it still does, it is raced afresh.
  Revisits confirmations() const;
  /// Returns the visits that could show a drawn case to be covered, and so tighten a niche's bound.
  Revisits settlements() const;

 private:
  const SelectedVariant* selected(std::size_t v) const;
  std::size_t rounds_on(const Contest& contest, std::size_t c, std::size_t rival) const;
  std::vector<std::size_t> by_lead(const Contest& contest) const;
  Revisit& add(Revisits& revisits, const Contest& contest, std::size_t c,
               std::vector<std::size_t> variants) const;

  const Arena& arena_;
  Results results_;
  Standings standings_;
  const JobTable& table_;
  std::vector<Contest> open_;
};

}  // namespace assay
