#include "runner/stages/draw.hpp"

#include "runner/plan/case_drawer.hpp"

#include <boost/crc.hpp>

#include <cmath>
#include <deque>
#include <span>

namespace assay {
namespace {

/// A small case's plan that takes this long to create has probably compiled a kernel.
constexpr double slow_plan_ms = 15;
constexpr double max_small_cost = 1e6;
constexpr double max_rehearsed_bytes = 1e8;

struct Examinee : Taker {
  /// Plans that are all slow have no cache to fill.
  bool compiles() const { return !failed && slow_plans >= 3 && quick_plans >= slow_plans / 2; }

  std::set<std::string> seen;
  bool failed = false;
  int quick_plans = 0;
  int slow_plans = 0;
};

/// The variants that chose one case are checked together, so its reference is made once.
using Choices = std::map<std::string, std::pair<PlannedCase, std::vector<Examinee*>>>;

class DrawStage {
 public:
  DrawStage(Evaluator& evaluator, Planner& planner, Job& job, const DrawOptions& options)
      : evaluator_(evaluator),
        drawer_(evaluator, planner, job, options.seed, false),
        job_(job),
        options_(options) {
    for (const SelectedVariant& variant : job.variants) {
      if (job.needs_check(variant) && variant.info->load_error.empty())
        takers_.push_back({{&variant}});
    }
    for (std::size_t i = 0; i < job.cases.size(); ++i) {
      places_[job.cases[i].result.key()] = i;
      for (Examinee& taker : takers_)
        note(taker, job.cases[i].result.entry(taker.variant->record.name));
    }
  }

  /// Checks the first of the slots. Returns false if no variant wants more cases.
  bool fill(std::span<const DrawSlot> slots, int place) {
    if (ahead_.empty()) ahead_.push_back(choose(slots[0]));
    const Effort effort = slots[0].effort;
    // A long check looks for spinning threads, and must not find those of another variant.
    if (effort.repeat_ms > 0 && job_.device == cpu_device) evaluator_.restart();
    for (auto& [key, group] : ahead_.front()) {
      group.first.result.place = options_.shards.count > 0 ? place : 0;
      for (Examinee* taker : group.second) check(group.first, *taker, effort);
    }
    ahead_.pop_front();
    if (ahead_.empty() && !options_.budget_s && std::ranges::any_of(takers_, &Examinee::compiles))
      rehearse(slots.subspan(1));
    return std::ranges::any_of(takers_, [&](const Examinee& taker) {
      return !taker.failed && (!taker.is_exhausted() || !ahead_.empty());
    });
  }

  void require_a_valid_case() const { drawer_.require_a_valid_case(); }

 private:
  Choices choose(const DrawSlot& slot) {
    drawer_.begin_slot();
    Choices chosen;
    for (Examinee& taker : takers_) {
      if (taker.failed || taker.is_exhausted()) continue;
      const PlannedCase* planned = drawer_.choose(slot, taker, &taker.seen);
      if (planned == nullptr || !is_in_shard(planned->result.key())) continue;
      chosen.try_emplace(planned->result.key(), *planned, std::vector<Examinee*>{})
          .first->second.second.push_back(&taker);
    }
    return chosen;
  }

  /// Draws the cases of these slots now, so that their kernels are compiled side by side. The
  /// largest are left out, since many of their plans might not fit at once.
  void rehearse(std::span<const DrawSlot> slots) {
    for (const DrawSlot& slot : slots) {
      for (const auto& [key, group] : ahead_.emplace_back(choose(slot))) {
        for (const Examinee* taker : group.second) {
          if (taker->compiles() && group.first.result.work.bytes < max_rehearsed_bytes)
            evaluator_.rehearse(group.first, *taker->variant);
        }
      }
    }
  }

  void note(Examinee& taker, const VariantResult* entry) const {
    if (entry == nullptr || !is_failure(entry->outcome)) return;
    taker.failed = taker.failed || !options_.past_failures || entry->outcome == Outcome::timed_out;
  }

  bool is_in_shard(const std::string& key) const {
    if (options_.shards.count == 0) return true;
    boost::crc_32_type hash;
    hash.process_bytes(key.data(), key.size());
    return static_cast<int>(hash.checksum() % options_.shards.count) + 1 == options_.shards.held[0];
  }

  void check(const PlannedCase& planned, Examinee& taker, Effort effort) {
    if (taker.failed) return;
    const std::string& name = taker.variant->record.name;
    const auto known = places_.find(planned.result.key());
    if (known != places_.end() && job_.cases[known->second].result.entry(name) != nullptr) return;
    const Evaluation found = evaluator_.check(planned, *taker.variant, effort);
    if (effort.once && planned.cost <= max_small_cost)
      ++(found.result.create_ms < slow_plan_ms ? taker.quick_plans : taker.slow_plans);
    const VariantResult entry = found.entry(planned, *taker.variant);
    if (!has_run(entry.outcome)) return;  // The case is too large for this machine.
    note(taker, &entry);
    const auto [place, is_new] = places_.emplace(planned.result.key(), job_.cases.size());
    if (is_new) job_.cases.push_back(planned);
    job_.cases[place->second].result.entries.push_back(entry);
  }

  Evaluator& evaluator_;
  CaseDrawer drawer_;
  Job& job_;
  const DrawOptions& options_;
  std::vector<Examinee> takers_;
  std::deque<Choices> ahead_;  ///< The cases of the next slots, if they are drawn already.
  std::map<std::string, std::size_t> places_;  ///< Each case's index in the job, by key.
};

}  // namespace

void check_drawn_cases(Evaluator& evaluator, Planner& planner, Job& job, const DrawOptions& options,
                       const Progress& progress, const std::function<void()>& after_each) {
  if (!job.domain || !evaluator.unavailable().empty()) return;
  DrawStage stage(evaluator, planner, job, options);
  const double start_s = evaluator.now_s();
  const std::string activity = "drawing cases of " + job.operation->name;
  int place = options.first_place;
  bool goes_on = true;
  for (int pass = 0; goes_on && (pass == 0 || (options.budget_s && options.fills_budget)); ++pass) {
    const auto schedule = draw_schedule(*job.domain, job.device != cpu_device, options.seed, pass);
    for (std::size_t i = 0; i < schedule.size() && goes_on; ++i) {
      const double spent_s = evaluator.now_s() - start_s;
      const double of_budget = options.budget_s ? std::fmin(spent_s / *options.budget_s, 1) : 0;
      const double of_schedule = static_cast<double>(i) / static_cast<double>(schedule.size());
      progress(
          options.budget_s && options.fills_budget ? of_budget : std::max(of_budget, of_schedule),
          activity);
      goes_on = spent_s < options.budget_s.value_or(HUGE_VAL) && job.cases.size() < max_cases &&
                stage.fill(std::span(schedule).subspan(i), ++place);
      after_each();
    }
  }
  stage.require_a_valid_case();
}

}  // namespace assay
