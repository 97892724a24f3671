#include "runner/stages/tune.hpp"

#include "analysis/tuning.hpp"
#include "base/text.hpp"
#include "runner/plan/case_drawer.hpp"
#include "runner/stages/screen.hpp"

namespace assay {
namespace {

/// No more settings than this need no screening.
constexpr std::size_t max_finalists = 16;
constexpr std::size_t least_finalists = 8;
constexpr std::size_t screened_cases = 10;
/// At the default budget. A rule of a dozen branches gains little from more.
constexpr double max_raced_draws = 600;
constexpr int max_named_visits = 16;

class SettingsRace {
 public:
  SettingsRace(const Arena& arena, Planner& planner, double budget_s, const Progress& progress)
      : arena_(arena),
        job_(arena.job),
        progress_(progress),
        drawer_(arena.evaluator, planner, arena.job, arena.options.visit.seed, true),
        budget_s_(budget_s),
        spent_s_(arena.plan.header.searched_s[arena.job.key()]),
        start_s_(arena.evaluator.now_s() - spent_s_) {
    for (std::size_t i = 0; i < job_.cases.size(); ++i) {
      if (job_.cases[i].result.timed) timed_.push_back(i);
      slot_ = std::max(slot_, job_.cases[i].result.place);
    }
    for (const SelectedVariant& variant : job_.variants) {
      if (takers_.empty() || takers_.back().variant->info != variant.info)
        takers_.push_back({&variant});
      if (variant.record.has_defaults) takers_.back().variant = &variant;
    }
  }

  void run() {
    if (std::ranges::none_of(job_.variants, [](const auto& v) { return v.record.finalist; }))
      choose_finalists();
    const std::set<std::string> unsound = unsound_variants(arena_.plan.results());
    for (const SelectedVariant& variant : job_.variants) {
      if (variant.record.finalist && !unsound.contains(variant.record.name))
        finalists_.push_back(&variant);
    }
    arena_.evaluator.restart();
    job_.timed_domain ? race_drawn() : race_named();
    drawer_.require_a_valid_case();
  }

 private:
  double now_s() const { return arena_.evaluator.now_s() - start_s_; }

  void note(const std::string& activity) {
    spent_s_ = now_s();
    arena_.checkpoint();
    progress_(std::min(spent_s_ / budget_s_, 1.0), activity);
  }

  /// Adds a new case that some variant takes. Returns false if the domain seems to have no more.
  bool draw() {
    for (int attempt = 0; attempt < 60 && job_.cases.size() < max_cases; ++attempt) {
      const DrawSlot slot = timed_slot(arena_.options.visit.seed, ++slot_);
      drawer_.begin_slot();
      const PlannedCase* chosen = nullptr;
      // A case that was adapted to a narrow variant is used only if none took the first offer.
      for (Taker& taker : takers_) {
        const int declined = taker.declined;
        const PlannedCase* own = taker.is_exhausted() ? nullptr : drawer_.choose(slot, taker);
        if (own == nullptr) continue;
        chosen = own;
        if (taker.declined == declined) break;
      }
      if (chosen == nullptr || std::ranges::any_of(timed_, [&](std::size_t i) {
            return job_.cases[i].result.settings == chosen->result.settings;
          }))
        continue;
      timed_.push_back(job_.cases.size());
      job_.cases.emplace_back(*chosen).result.place = slot_;
      return true;
    }
    return false;
  }

  /// The finalists are the defaults, and the leaders of the screened cases in turn.
  void choose_finalists() {
    for (SelectedVariant& variant : job_.variants)
      variant.record.finalist = job_.variants.size() <= max_finalists;
    if (job_.variants.size() <= max_finalists) return;

    while (job_.timed_domain && timed_.size() < screened_cases && draw()) {
    }
    Screener screener(arena_);
    const std::size_t count = std::min(timed_.size(), screened_cases);
    const auto screened = [&](std::size_t i) -> PlannedCase& {
      return job_.cases[timed_[i * timed_.size() / count]];
    };
    const double end_s = budget_s_ * (job_.timed_domain ? 0.5 : 0.7);
    for (std::size_t i = 0; i < count; ++i) {
      const double share_s = (end_s - now_s()) / static_cast<double>(count - i);
      screener.screen(screened(i), arena_.evaluator.now_s() + share_s,
                      [&] { note("screening on " + screened(i).result.label); });
    }

    std::vector<Variants> rankings;
    rankings.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
      rankings.push_back(screener.ranking(screened(i).result));
    std::set<const SelectedVariant*> chosen;
    for (std::size_t rank = 0; rank < least_finalists; ++rank) {
      const std::size_t room = rank < 2 ? max_finalists : least_finalists;
      for (const Variants& ranking : rankings) {
        if (rank < ranking.size() && chosen.size() < room) chosen.insert(ranking[rank]);
      }
    }
    for (SelectedVariant& variant : job_.variants)
      variant.record.finalist = variant.record.has_defaults || chosen.contains(&variant);
  }

  /// Returns the finalists whose time is under `factor` times the least, plus `slack_ms`.
  Variants within(const std::vector<double>& times, double factor, double slack_ms = 0) const {
    const double limit = times.empty() ? 0 : factor * std::ranges::min(times) + slack_ms;
    Variants close;
    for (std::size_t i = 0; i < times.size(); ++i) {
      if (times[i] < limit) close.push_back(finalists_[i]);
    }
    return close;
  }

  std::vector<const VariantResult*> entries_of_finalists(const CaseResult& result) const {
    std::vector<const VariantResult*> entries;
    for (const SelectedVariant* variant : finalists_)
      entries.push_back(result.entry(variant->record.name));
    return entries;
  }

  /// A disturbance only ever adds time, and may have hit one of a finalist's first rounds.
  std::vector<double> quickest_rounds(const CaseResult& result) const {
    std::vector<double> times;
    for (const VariantResult* entry : entries_of_finalists(result)) {
      double& least = times.emplace_back(std::numeric_limits<double>::infinity());
      for (const Sample& sample : entry->samples) least = std::min(least, sample.run_ms);
    }
    return times;
  }

  /// The samples that chose the finalists are lucky ones, so they are discarded.
  void race_afresh(PlannedCase& planned, int rounds) {
    CaseResult& result = planned.result;
    for (const SelectedVariant* variant : finalists_) {
      if (result.entry(variant->record.name) == nullptr)
        result.entries.push_back(arena_.evaluator.entry_for(planned, *variant, {.once = true}));
      result.entry(variant->record.name)->samples.clear();
    }
    result.confirming = true;
    Visit visit(arena_.evaluator, planned, arena_.options.visit);
    visit.take(finalists_, 1, nullptr, false);
    visit.take(within(quickest_rounds(result), 4, 0.2), 1, nullptr, false);
    visit.take(within(quickest_rounds(result), 1.5), rounds - 2);
    end_visit(result);
  }

  void end_visit(const CaseResult& result) {
    std::erase_if(finalists_, [&](const SelectedVariant* variant) {
      return is_failure(result.entry(variant->record.name)->outcome);
    });
    note("racing the finalists on " + result.label);
  }

  void race_drawn() {
    const double wanted = max_raced_draws * std::max(budget_s_ / default_budget_s, 1.0);
    auto raced =
        std::ranges::count_if(job_.cases, [](const PlannedCase& c) { return c.result.confirming; });
    for (; !finalists_.empty() && (raced == 0 || now_s() < budget_s_) &&
           static_cast<double>(raced) < wanted && draw();
         ++raced)
      race_afresh(job_.cases.back(), 5);
    // A domain of a few cases may have none left after the screening.
    if (raced < std::ssize(timed_) / 2 && now_s() < budget_s_) race_named();
  }

  void race_named() {
    for (const std::size_t i : timed_) {
      if (!job_.cases[i].result.confirming) race_afresh(job_.cases[i], rounds_per_visit);
    }
    for (int visit = 1; visit < max_named_visits && now_s() < budget_s_; ++visit) {
      arena_.evaluator.restart();
      for (const std::size_t i : timed_) {
        PlannedCase& planned = job_.cases[i];
        const Variants close =
            within(paired_times(entries_of_finalists(planned.result)), 1 + 0.5 / visit);
        if (close.size() < 2 || now_s() >= budget_s_) continue;
        Visit(arena_.evaluator, planned, arena_.options.visit).take(close, rounds_per_visit);
        end_visit(planned.result);
      }
    }
  }

  const Arena& arena_;
  Job& job_;
  const Progress& progress_;
  CaseDrawer drawer_;
  double budget_s_;
  double& spent_s_;
  double start_s_;
  int slot_ = 0;
  std::vector<std::size_t> timed_;  ///< The indices of the job's timed cases.
  std::vector<Taker> takers_;       ///< One setting of each variant.
  Variants finalists_;              ///< Those that have not failed.
};

}  // namespace

void race_settings(const Arena& arena, Planner& planner, double budget_s,
                   const Progress& progress) {
  if (arena.evaluator.unavailable().empty()) SettingsRace(arena, planner, budget_s, progress).run();
}

}  // namespace assay
