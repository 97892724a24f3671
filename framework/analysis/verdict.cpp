#include "analysis/verdict.hpp"

#include "analysis/job_table.hpp"

#include <cmath>

namespace assay {
namespace {

using Index = std::size_t;

/// Chooses which variants of one job to keep. One that is broken, or impossibly fast, is nobody's
/// rival.
class KeepSet {
 public:
  KeepSet(const JobTable& table, const std::vector<std::string>& ignored)
      : table_(table),
        ignored_(ignored),
        count_(table.variant_count()),
        covers_(table.case_count() * count_ * count_),
        covers_everywhere_(count_ * count_),
        dropped_(count_) {
    // Dominated variants are dropped first, so that none is kept only because a better one was
    // dropped before it. Both passes start with the least preferred variant.
    for (const bool clear_losers : {true, false}) {
      for (Index v = count_; v-- > 0;) {
        if (table.variant(v).subject && table.is_sound(v) && (!clear_losers || is_dominated(v)))
          try_to_drop(v);
      }
    }
  }

  Decision decision(Index subject) const {
    if (table_.impossible_case(subject) != nullptr) return Decision::undecided;
    const std::vector<Index> rivals = kept_rivals(subject);
    if (std::ranges::any_of(table_.passed_cases(subject),
                            [&](Index c) { return cover_by(rivals, c, subject) == Cover::no; }))
      return Decision::keep;
    if (!is_covered(subject)) return Decision::undecided;
    // It is covered, but it is kept if a dropped variant needs it as cover.
    return dropped_[subject] || table_.is_broken(subject) ? Decision::drop : Decision::keep;
  }

  Verdict verdict(Index subject) const {
    const Decision where_it_passes = decision(subject);
    Verdict verdict{.subject = &table_.variant(subject),
                    .decision = table_.is_broken(subject) ? Decision::broken : where_it_passes,
                    .where_it_passes = where_it_passes,
                    .not_run = table_.not_run(subject),
                    .impossible = table_.impossible_case(subject)};
    for (Index other = 0; other < count_; ++other) {
      const VariantRecord& record = table_.variant(other);
      if (other == subject || !record.rival) continue;
      if (table_.is_broken(other)) {
        verdict.broken_rivals.push_back(record.name);
      } else if (!table_.is_sound(other)) {
        verdict.impossible_rivals.push_back(record.name);
      } else if (yields_to(other, subject)) {
        verdict.tied_rivals.push_back(record.name);
      } else if (dropped_[other]) {
        verdict.dropped_rivals.push_back(record.name);
      }
    }
    const std::vector<Index> rivals = kept_rivals(subject);
    for (const Index c : table_.passed_cases(subject))
      verdict.cases.push_back(evidence(rivals, c, subject));
    return verdict;
  }

 private:
  Cover cover(Index c, Index rival, Index v) const {
    std::optional<Cover>& known = covers_[(c * count_ + rival) * count_ + v];
    if (!known) known = table_.compare(c, rival, v, ignored_).cover;
    return *known;
  }

  Cover cover_by(const std::vector<Index>& rivals, Index c, Index v) const {
    Cover best = Cover::no;
    for (const Index rival : rivals) {
      if (cover(c, rival, v) == Cover::yes) return Cover::yes;
      if (cover(c, rival, v) == Cover::unknown) best = Cover::unknown;
    }
    return best;
  }

  bool covers_everywhere(Index rival, Index v) const {
    std::optional<bool>& known = covers_everywhere_[rival * count_ + v];
    const std::vector<Index>& cases = table_.passed_cases(v);
    if (!known)
      known = !cases.empty() &&
              std::ranges::all_of(cases, [&](Index c) { return cover(c, rival, v) == Cover::yes; });
    return *known;
  }

  /// If two variants cover each other, the preferred one is kept, even if the other is no subject.
  bool yields_to(Index rival, Index subject) const {
    return subject < rival && (!table_.variant(rival).subject || dropped_[rival]) &&
           covers_everywhere(rival, subject) && covers_everywhere(subject, rival);
  }

  std::vector<Index> kept_rivals(Index subject) const {
    std::vector<Index> rivals;
    for (Index other = 0; other < count_; ++other) {
      if (other != subject && table_.variant(other).rival && table_.is_sound(other) &&
          !dropped_[other] && !yields_to(other, subject))
        rivals.push_back(other);
    }
    return rivals;
  }

  bool is_dominated(Index v) const {
    return std::ranges::any_of(kept_rivals(v), [&](Index rival) {
      return covers_everywhere(rival, v) && !covers_everywhere(v, rival);
    });
  }

  bool is_covered(Index v) const {
    const std::vector<Index> rivals = kept_rivals(v);
    const std::vector<Index>& cases = table_.passed_cases(v);
    return !cases.empty() && table_.not_run(v).empty() && std::ranges::all_of(cases, [&](Index c) {
      return cover_by(rivals, c, v) == Cover::yes;
    });
  }

  /// Covering is not transitive, so every variant dropped before must still be covered.
  void try_to_drop(Index v) {
    if (dropped_[v] || !is_covered(v)) return;
    dropped_[v] = true;
    for (Index gone = 0; gone < count_ && dropped_[v]; ++gone) {
      if (dropped_[gone] && !is_covered(gone)) dropped_[v] = false;
    }
  }

  CaseVerdict evidence(const std::vector<Index>& rivals, Index c, Index subject) const {
    CaseVerdict verdict{&table_.case_at(c), cover_by(rivals, c, subject), {}};
    for (const Index rival : rivals)
      verdict.rivals.push_back(table_.compare(c, rival, subject, ignored_));
    std::ranges::sort(verdict.rivals, {}, [](const RivalComparison& one) {
      return std::tuple(one.cover != Cover::yes, one.times ? one.times->run.ratio.median : HUGE_VAL,
                        std::string_view(one.rival));
    });
    return verdict;
  }

  const JobTable& table_;
  const std::vector<std::string>& ignored_;
  Index count_;
  mutable std::vector<std::optional<Cover>> covers_;
  mutable std::vector<std::optional<bool>> covers_everywhere_;
  std::vector<bool> dropped_;
};

}  // namespace

const char* name_of(Decision decision) {
  constexpr const char* names[] = {"KEEP", "DROP", "UNDECIDED", "BROKEN"};
  return names[static_cast<int>(decision)];
}

std::vector<Verdict> decide(const Results& results) {
  const TimeRules rules(results);
  std::map<const VariantRecord*, Verdict> by_subject;  // In the order of the results' variants.
  for (const VariantRecord& member : results.variants) {
    if (!member.subject || by_subject.contains(&member)) continue;
    const JobTable table(results, rules, member);
    const KeepSet keep(table, results.ignored);
    const KeepSet by_speed(table, ignorable_axes);
    for (Index v = 0; v < table.variant_count(); ++v) {
      if (!table.variant(v).subject) continue;
      (by_subject[&table.variant(v)] = keep.verdict(v)).by_speed_alone = by_speed.decision(v);
    }
  }
  std::vector<Verdict> verdicts;
  verdicts.reserve(by_subject.size());
  for (auto& [subject, verdict] : by_subject) verdicts.push_back(std::move(verdict));
  return verdicts;
}

}  // namespace assay
