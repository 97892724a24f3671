#include "analysis/keep_set.hpp"

namespace assay {

const char* name_of(Decision decision) {
  constexpr const char* names[] = {"KEEP", "DROP", "UNDECIDED", "BROKEN"};
  return names[static_cast<int>(decision)];
}

KeepSet::KeepSet(const JobTable& table, Axes ignored)
    : table_(table),
      ignored_(ignored),
      covers_everywhere_(table.variant_count() * table.variant_count()),
      dropped_(table.variant_count()) {
  // Dominated variants are dropped first, so that none is kept only because a better one was
  // dropped before it. Both passes start with the least preferred variant.
  for (const bool clear_losers : {true, false}) {
    for (std::size_t v = table.variant_count(); v-- > 0;) {
      if (table.variant(v).subject && table.is_sound(v) && (!clear_losers || is_dominated(v)))
        try_to_drop(v);
    }
  }
}

Decision KeepSet::decision(std::size_t subject) const {
  if (table_.impossible_case(subject) != nullptr) return Decision::undecided;
  if (dropped_[subject]) return Decision::drop;
  const Contest contest = against_kept(subject);
  if (contest.is_won()) return Decision::keep;
  if (!contest.is_lost()) return Decision::undecided;
  // It is covered, but a dropped variant needs it as cover.
  return table_.is_broken(subject) ? Decision::drop : Decision::keep;
}

bool KeepSet::covers_everywhere(std::size_t rival, std::size_t v) const {
  std::optional<bool>& known = covers_everywhere_[rival * table_.variant_count() + v];
  if (!known) known = against_one(v, rival).is_lost();
  return *known;
}

bool KeepSet::are_tied(std::size_t subject, std::size_t rival) const {
  if (!covers_everywhere(rival, subject)) return false;
  if (!table_.is_searched() || table_.variant(rival).subject)
    return covers_everywhere(subject, rival);
  // No case is drawn or settled for a mere rival, so its medians on the subject's cases stand in.
  const Contest reverse = against_one(rival, subject);
  const std::vector<std::size_t>& cases = table_.passed_cases(rival);
  const auto covered = std::ranges::count_if(
      cases, [&](std::size_t c) { return reverse.lead(c) <= 1 + table_.rule().margin; });
  return !reverse.is_won() &&
         static_cast<double>(covered) >= (1 - max_niche) * static_cast<double>(cases.size());
}

// Two runs on named cases must not each drop the other's subject. A search can only tell the user
// of the tie, since it has not searched the rival's domain.
bool KeepSet::may_yield_to(std::size_t rival, std::size_t subject) const {
  return subject < rival && !table_.variant(rival).subject && !table_.is_searched() &&
         !table_.variant(subject).is_old_build() && covers_everywhere(rival, subject);
}

Contest KeepSet::against_kept(std::size_t v) const {
  Contest contest = against_all(v);
  std::erase_if(contest.rivals, [&](std::size_t rival) {
    return dropped_[rival] || (may_yield_to(rival, v) && are_tied(v, rival));
  });
  return contest;
}

bool KeepSet::is_dominated(std::size_t v) const {
  return std::ranges::any_of(against_kept(v).rivals, [&](std::size_t rival) {
    return covers_everywhere(rival, v) && !are_tied(v, rival);
  });
}

/// Covering is not transitive, so every variant dropped before must still be covered.
void KeepSet::try_to_drop(std::size_t v) {
  if (dropped_[v] || !against_kept(v).is_lost()) return;
  dropped_[v] = true;
  for (std::size_t gone = 0; gone < dropped_.size() && dropped_[v]; ++gone) {
    if (dropped_[gone] && gone != v && !against_kept(gone).is_lost()) dropped_[v] = false;
  }
}

std::vector<Contest> Standings::open_contests(std::size_t subject) const {
  std::vector<Contest> open{by_speed.against_all(subject)};
  if (open[0].rivals.empty() || open[0].is_won_in_a_race() ||
      table.impossible_case(subject) != nullptr)
    return {};
  std::vector<Contest> others{by_speed.against_kept(subject), keep.against_all(subject),
                              keep.against_kept(subject)};
  for (const std::size_t rival : open[0].rivals) {
    if (keep.may_yield_to(rival, subject)) others.push_back(keep.against_one(rival, subject));
  }
  for (const Contest& contest : others) {
    if (!contest.is_won()) open.push_back(contest);
  }
  return open;
}

}  // namespace assay
