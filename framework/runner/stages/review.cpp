#include "runner/stages/review.hpp"

#include "base/text.hpp"

#include <cmath>
#include <utility>

namespace assay {
namespace {

/// Fewer draws cannot give a DROP, so they come before any climbing.
constexpr int least_draws = 64;
constexpr std::size_t promising_cases = 3;
constexpr std::size_t max_settling_rounds = 96;
constexpr std::size_t max_confirming_rounds = 384;

}  // namespace

Review::Review(const Arena& arena)
    : arena_(arena),
      results_(arena.plan.results_for_verdicts()),
      standings_(results_, arena.job.operation->name, arena.job.device),
      table_(standings_.table) {
  for (std::size_t v = 0; v < table_.variant_count(); ++v) {
    if (!table_.variant(v).subject) continue;
    const std::vector<Contest> own = standings_.open_contests(v);
    open_.insert(open_.end(), own.begin(), own.end());
  }
}

bool Review::is_open(const SelectedVariant& subject) const {
  return std::ranges::any_of(open_, [&](const Contest& contest) {
    return table_.variant(contest.variant).name == subject.record.name;
  });
}

std::set<std::pair<Settings, const SelectedVariant*>> Review::summits() const {
  std::set<std::pair<Settings, const SelectedVariant*>> found;
  for (const Contest& contest : open_) {
    if (contest.draws().all < least_draws) continue;
    std::vector<std::size_t> cases = by_lead(contest);
    cases.resize(std::min(cases.size(), promising_cases));
    for (const std::size_t c : cases)
      found.emplace(table_.case_at(c).settings, selected(contest.variant));
  }
  return found;
}

Revisits Review::confirmations() const {
  int attempts_left = std::max(confirmations_per_subject / std::max(results_.shards.count, 1), 1) *
                      static_cast<int>(std::ranges::count_if(
                          arena_.job.variants, [](const auto& v) { return v.record.subject; }));
  for (std::size_t c = 0; c < table_.case_count(); ++c)
    attempts_left -= table_.case_at(c).confirming ? 1 : 0;
  const int fixed = arena_.options.rounds;
  Revisits revisits;
  for (const Contest& contest : open_) {
    std::size_t taken = 0;
    for (const std::size_t c : by_lead(contest)) {
      if (taken == promising_cases || contest.lead(c) <= 1 + table_.rule().margin) break;
      const std::vector<std::size_t> rivals = contest.unclear_rivals(c);
      if (rivals.empty() || contest.cover(c) != Cover::unknown) continue;
      const std::size_t rounds = rounds_on(contest, c, rivals[0]);
      if (table_.case_at(c).confirming) {
        if (rounds >=
            (fixed != 0 ? std::max(fixed, arena_.options.min_rounds) : max_confirming_rounds))
          continue;
        add(revisits, contest, c, rivals);
      } else if (attempts_left <= 0) {
        continue;
      } else if (fixed == 0 && rounds <= rounds_per_visit) {
        add(revisits, contest, c, rivals);
      } else if (!std::exchange(add(revisits, contest, c, rivals).afresh, true)) {
        --attempts_left;
      }
      ++taken;
    }
  }
  return revisits;
}

Revisits Review::settlements() const {
  Revisits revisits;
  for (const Contest& contest : open_) {
    if (arena_.options.rounds != 0 || contest.is_won()) continue;
    for (const std::size_t c : table_.passed_cases(contest.variant)) {
      if (table_.case_at(c).draws_for(table_.variant(contest.variant).name) == 0 ||
          contest.cover(c) != Cover::unknown)
        continue;
      std::vector<std::size_t> rivals = contest.unclear_rivals(c);
      rivals.resize(std::min<std::size_t>(rivals.size(), 2));
      if (rivals.empty()) continue;
      // A case that looks like a win is unlikely to be shown covered.
      const bool ahead = contest.lead(c) > 1 + table_.rule().margin;
      if (rounds_on(contest, c, rivals[0]) < (ahead ? 2 * rounds_per_visit : max_settling_rounds))
        add(revisits, contest, c, rivals);
    }
  }
  return revisits;
}

const SelectedVariant* Review::selected(std::size_t v) const {
  return &arena_.job.variant(table_.variant(v).name);
}

/// Throttled rounds count here, so that a GPU that is always throttled ends the race.
std::size_t Review::rounds_on(const Contest& contest, std::size_t c, std::size_t rival) const {
  return table_.compare(c, rival, contest.variant).run.rounds +
         table_.case_at(c).throttled_rounds / 4;
}

/// Returns the cases that some rival runs too, with the greatest lead first.
std::vector<std::size_t> Review::by_lead(const Contest& contest) const {
  std::multimap<double, std::size_t, std::greater<>> sorted;
  for (const std::size_t c : table_.passed_cases(contest.variant)) {
    if (const double lead = contest.lead(c); std::isfinite(lead)) sorted.emplace(lead, c);
  }
  std::vector<std::size_t> cases;
  cases.reserve(sorted.size());
  for (const auto& [lead, c] : sorted) cases.push_back(c);
  return cases;
}

Revisit& Review::add(Revisits& revisits, const Contest& contest, std::size_t c,
                     std::vector<std::size_t> variants) const {
  Revisit& revisit = revisits[table_.case_at(c).key()];
  variants.push_back(contest.variant);
  for (const std::size_t v : variants) {
    if (!contains(revisit.variants, selected(v))) revisit.variants.push_back(selected(v));
  }
  return revisit;
}

}  // namespace assay
