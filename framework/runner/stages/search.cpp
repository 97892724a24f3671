#include "runner/stages/search.hpp"

#include "base/text.hpp"
#include "runner/plan/case_drawer.hpp"
#include "runner/stages/review.hpp"
#include "runner/stages/search_cases.hpp"

namespace assay {
namespace {

/// At the default budget, 100 draws tell a winner's share of the domain, and 600 miss a niche of 1%
/// once in 400 searches.
constexpr int draws_for_a_winner = 100;
constexpr int draws_for_others = 600;
constexpr int climbing_steps = 3;

class Search {
 public:
  Search(const Arena& arena, Planner& planner, double budget_s, const Progress& progress)
      : arena_(arena),
        progress_(progress),
        drawer_(arena.evaluator, planner, arena.job, arena.options.visit.seed, true),
        cases_(arena),
        budget_s_(budget_s),
        spent_s_(arena.plan.header.searched_s[arena.job.key()]),
        start_s_(arena.evaluator.now_s() - spent_s_) {
    for (const SelectedVariant& variant : arena.job.variants) {
      if (variant.record.subject) subjects_.push_back({&variant});
    }
    for (const PlannedCase& planned : arena.job.cases) {
      if (planned.result.timed) slot_ = std::max(slot_, planned.result.place - first_search_place);
      for (Taker& subject : subjects_) {
        subject.accepted.insert(subject.accepted.end(),
                                planned.result.draws_for(subject.variant->record.name),
                                planned.spec.settings);
      }
    }
  }

  /// Each step may take a share of the time that is left. In the second half no case is drawn
  /// while others are still open, since an open case counts against a DROP.
  void run() {
    for (bool revisited = false; left_s() > 0;) {
      const bool postpones = revisited && left_s() < 0.5 * budget_s_;
      const bool drew = !postpones && left_s() > 0.05 * budget_s_ && draw(0.4 * left_s());
      if (drew) climb(0.1 * left_s());
      revisited = revisit(&Review::confirmations, "confirming ",
                          std::max(0.3 * left_s(), 0.05 * budget_s_));
      revisited |=
          revisit(&Review::settlements, "settling ", std::max(0.3 * left_s(), 0.02 * budget_s_));
      if (!postpones && !drew && !revisited) break;
    }
    drawer_.require_a_valid_case();
  }

 private:
  double left_s() const { return budget_s_ - (arena_.evaluator.now_s() - start_s_); }

  void note(const std::string& activity) {
    spent_s_ = budget_s_ - left_s();
    arena_.checkpoint();
    progress_(std::min(spent_s_ / budget_s_, 1.0), activity);
  }

  /// Returns whether any subject wanted more cases.
  bool draw(double seconds) {
    const double until_left_s = left_s() - seconds;
    const double scale = std::max(budget_s_ / default_budget_s, 1.0);
    std::vector<std::pair<Taker*, double>> wanting;  // With the number of draws to reach.
    const Review review(arena_);
    for (Taker& subject : subjects_) {
      const auto has = static_cast<double>(subject.accepted.size());
      const bool open = subject.accepted.empty() || review.is_open(*subject.variant);
      wanting.emplace_back(&subject,
                           std::min(scale * (open ? draws_for_others : draws_for_a_winner),
                                    std::max<double>(2 * has, draws_for_a_winner)));
    }
    for (bool drew = false;; drew = true) {
      std::erase_if(wanting, [&](const auto& one) {
        return one.first->is_exhausted() || !cases_.can_race(*one.first->variant) ||
               static_cast<double>(one.first->accepted.size()) >= one.second;
      });
      if (wanting.empty() || left_s() < until_left_s || arena_.job.cases.size() >= max_cases)
        return drew;
      const DrawSlot slot = next_slot();
      drawer_.begin_slot();
      std::map<std::string, std::pair<const PlannedCase*, Variants>> chosen;
      for (const auto& [subject, wanted] : wanting) {
        const PlannedCase* planned = drawer_.choose(slot, *subject);
        arena_.job.variant(subject->variant->record.name).record.declined_share =
            static_cast<double>(subject->declined) / std::max(subject->offers, 1);
        if (planned == nullptr) continue;
        auto& [same, takers] = chosen[planned->result.key()];
        same = planned;
        takers.push_back(subject->variant);
      }
      for (const auto& [key, one] : chosen) {
        CaseResult& result = cases_.race(*one.first, one.second);
        result.place = first_search_place + slot_;
        for (const SelectedVariant* subject : one.second) ++result.draws[subject->record.name];
      }
      note(concat("searching ", arena_.job.operation->name, ": ", counted(cases_.size(), "case")));
    }
  }

  /// The shards of a run take the slots in turn.
  DrawSlot next_slot() {
    const Shards& shards = arena_.plan.header.shards;
    slot_ += slot_ == 0 && shards.count > 0 ? shards.held[0] : std::max(shards.count, 1);
    return timed_slot(arena_.options.visit.seed, slot_);
  }

  void climb(double seconds) {
    const double until_left_s = left_s() - seconds;
    for (int step = 0; step < climbing_steps && left_s() > until_left_s; ++step) {
      for (const auto& [settings, subject] : Review(arena_).summits()) {
        drawer_.begin_slot();
        const double max_cost = std::max(10 * max_timed_cost, cost_of(settings));
        Dice dice(arena_.options.visit.seed + cases_.size(), slot_);
        for (int attempt = 0; attempt < 10 && left_s() > until_left_s && cases_.can_race(*subject);
             ++attempt) {
          const PlannedCase* next =
              drawer_.described(arena_.job.timed_domain.value().neighbour(settings, dice.bits()));
          if (next == nullptr || next->cost > max_cost || next->result.work.items == 0 ||
              cases_.has(next->result.key()) || !arena_.evaluator.supports(*next, *subject))
            continue;
          cases_.race(*next, {subject}).place = first_search_place + slot_;
          note("climbing to " + next->result.label);
          break;
        }
      }
    }
  }

  double cost_of(const Settings& settings) {
    const PlannedCase* planned = drawer_.described(settings);
    return planned != nullptr ? planned->cost : 0;
  }

  /// Returns whether there was any visit to make.
  bool revisit(Revisits (Review::*wanted)() const, const std::string& activity, double seconds) {
    const double until_left_s = std::max(left_s() - seconds, 0.0);
    bool any = false;
    while (left_s() > until_left_s) {
      const Revisits revisits = (Review(arena_).*wanted)();
      if (revisits.empty()) break;
      any = true;
      arena_.evaluator.restart();
      for (const auto& [key, revisit] : revisits) {
        if (left_s() <= 0) break;
        note(activity + cases_.race_again(key, revisit.variants, revisit.afresh).label);
      }
    }
    return any;
  }

  /// The cases of a search come after all others in a merged file.
  static constexpr int first_search_place = 1'000'000'000;

  const Arena& arena_;
  const Progress& progress_;
  CaseDrawer drawer_;
  SearchCases cases_;
  double budget_s_;
  double& spent_s_;
  double start_s_;
  std::vector<Taker> subjects_;
  int slot_ = 0;
};

}  // namespace

void search(const Arena& arena, Planner& planner, double budget_s, double checked_s,
            const Progress& progress) {
  if (!arena.evaluator.unavailable().empty()) return;
  arena.plan.header.searched_s.try_emplace(arena.job.key(), checked_s);
  Search(arena, planner, budget_s, progress).run();
}

}  // namespace assay
