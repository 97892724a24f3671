#include "runner/stages/draw.hpp"

#include "runner/plan/draw_schedule.hpp"

#include <boost/crc.hpp>

#include <chrono>
#include <cmath>
#include <set>

namespace assay {
namespace {

/// A slot's first candidates are independent. Later ones borrow from cases that the variant
/// accepted.
constexpr int fresh_candidates = 4;
constexpr int max_candidates = 40;
/// Drawing ends for a variant after this many slots in a row for which it had no new case.
constexpr int max_empty_slots = 60;

struct Taker {
  const SelectedVariant* variant;
  std::vector<Settings> accepted;
  std::set<std::string> seen;
  int empty_slots = 0;
  bool failed = false;
};

class DrawStage {
 public:
  DrawStage(Evaluator& evaluator, Planner& planner, Job& job, const DrawOptions& options)
      : evaluator_(evaluator), planner_(planner), job_(job), options_(options) {
    for (const SelectedVariant& variant : job.variants) {
      if (variant.record.checked_on.empty() && variant.info->load_error.empty())
        takers_.push_back({&variant});
    }
    for (std::size_t i = 0; i < job.cases.size(); ++i) {
      places_[job.cases[i].result.key()] = i;
      for (Taker& taker : takers_)
        note(taker, job.cases[i].result.entry(taker.variant->record.name));
    }
  }

  /// Returns false if no variant wants more cases.
  bool fill(const DrawSlot& slot, int place) {
    std::erase_if(takers_, [](const Taker& taker) {
      return taker.failed || taker.empty_slots >= max_empty_slots;
    });
    candidates_.clear();
    // The variants that chose one case are checked together, so its reference is made once.
    std::map<std::string, std::pair<PlannedCase, std::vector<Taker*>>> chosen;
    for (Taker& taker : takers_) {
      const PlannedCase* planned = choose(slot, taker);
      if (!slot.wish.past_limit) taker.empty_slots = planned != nullptr ? 0 : taker.empty_slots + 1;
      if (planned == nullptr || !is_in_shard(planned->result.key())) continue;
      chosen.try_emplace(planned->result.key(), *planned, std::vector<Taker*>{})
          .first->second.second.push_back(&taker);
    }
    // A long check looks for spinning threads, and must not find those of another variant.
    if (slot.effort.repeat_ms > 0 && job_.device == cpu_device) evaluator_.restart();
    for (auto& [key, group] : chosen) {
      group.first.result.drawn = true;
      group.first.result.place = options_.shards.count > 0 ? place : 0;
      for (Taker* taker : group.second) check(group.first, *taker, slot.effort);
    }
    return !takers_.empty();
  }

  /// Throws if the operation refused every candidate, as it may after --within.
  void require_a_valid_case() const {
    if (!any_valid_ && !refusal_.empty())
      invalid("no valid case could be drawn; one was refused with ", refusal_);
  }

 private:
  void note(Taker& taker, const VariantResult* entry) const {
    if (entry == nullptr || !is_failure(entry->outcome)) return;
    taker.failed = taker.failed || !options_.past_failures || entry->outcome == Outcome::timed_out;
  }

  bool is_in_shard(const std::string& key) const {
    if (options_.shards.count == 0) return true;
    boost::crc_32_type hash;
    hash.process_bytes(key.data(), key.size());
    return static_cast<int>(hash.checksum() % options_.shards.count) + 1 == options_.shards.held[0];
  }

  const PlannedCase* choose(const DrawSlot& slot, Taker& taker) {
    for (int attempt = 0; attempt < max_candidates; ++attempt) {
      Wish wish = slot.wish;
      wish.seed = mix_bits(wish.seed + attempt);
      if (attempt > 0) wish.combination.reset();
      if (attempt >= fresh_candidates && taker.accepted.empty()) {
        wish.default_percent = attempt % 2 * 80;
      } else if (attempt >= fresh_candidates && (attempt % 2 == 0 || !wish.past_limit)) {
        wish.parent = &taker.accepted[wish.seed % taker.accepted.size()];
        wish.parent_percent = std::min(30 + 5 * attempt, 95);
      }
      const PlannedCase* planned = candidate(wish, slot.max_cost);
      if (planned == nullptr) continue;
      if (!taker.seen.insert(planned->result.key()).second ||
          !evaluator_.supports(*planned, *taker.variant))
        continue;
      taker.accepted.push_back(planned->spec.settings);
      return planned;
    }
    return nullptr;
  }

  /// Lowers the sizes while the case costs too much, and moves towards the defaults while the
  /// operation refuses it.
  const PlannedCase* candidate(Wish wish, double max_cost) {
    for (int refusals = 0; refusals < 3;) {
      const PlannedCase* planned = described(job_.domain.value().draw(wish));
      if (planned == nullptr) {
        ++refusals;
        wish.default_percent += (100 - wish.default_percent) / 2;
      } else if (planned->cost <= max_cost) {
        // A range may end before a limit. The longest cases are then not worth their time.
        return wish.past_limit && wish.bits > 24 &&
                       planned->result.work.items < std::ldexp(1, wish.bits)
                   ? nullptr
                   : planned;
      } else if (wish.past_limit || wish.bits == 0) {
        return wish.past_limit || !may_exceed(planned->cost) ? nullptr : planned;
      } else {
        wish.bits = std::max(wish.bits - 1 - std::ilogb(planned->cost / max_cost) / 2, 0);
      }
    }
    return nullptr;
  }

  /// Where --within allows only costly cases, they are taken until their costs add up to 2 s.
  bool may_exceed(double cost) {
    if (!job_.domain.value().narrowed() || excess_cost_ > 2e9) return false;
    excess_cost_ += cost;
    return true;
  }

  const PlannedCase* described(const Settings& settings) {
    const auto [known, is_new] = candidates_.try_emplace(settings);
    try {
      if (is_new)
        known->second = planner_.plan(
            job_, {job_.operation->file, job_.operation->companion_file, options_.seed, settings},
            false, job_.device != cpu_device);
    } catch (const Error& error) {
      if (error.status() != ASSAY_INVALID) throw;
      refusal_ = error.what();
    }
    any_valid_ = any_valid_ || known->second;
    return known->second ? &*known->second : nullptr;
  }

  void check(const PlannedCase& planned, Taker& taker, Effort effort) {
    const std::string& name = taker.variant->record.name;
    const auto known = places_.find(planned.result.key());
    if (known != places_.end() && job_.cases[known->second].result.entry(name) != nullptr) return;
    VariantResult entry = evaluator_.check(planned, *taker.variant, effort).result;
    if (!has_run(entry.outcome)) return;  // The case is too large for this machine.
    entry.variant = name;
    entry.create_ms = 0;
    note(taker, &entry);
    const auto [place, is_new] = places_.emplace(planned.result.key(), job_.cases.size());
    if (is_new) job_.cases.push_back(planned);
    job_.cases[place->second].result.entries.push_back(entry);
  }

  Evaluator& evaluator_;
  Planner& planner_;
  Job& job_;
  const DrawOptions& options_;
  std::vector<Taker> takers_;
  std::map<std::string, std::size_t> places_;  ///< Each case's index in the job, by key.
  std::map<Settings, std::optional<PlannedCase>> candidates_;  ///< Those of the current slot.
  std::string refusal_;
  bool any_valid_ = false;
  double excess_cost_ = 0;
};

}  // namespace

void check_drawn_cases(Evaluator& evaluator, Planner& planner, Job& job, const DrawOptions& options,
                       const Progress& progress, const std::function<void()>& after_each) {
  if (!job.domain || !evaluator.unavailable().empty()) return;
  DrawStage stage(evaluator, planner, job, options);
  const auto start = std::chrono::steady_clock::now();
  const std::string activity = "drawing cases of " + job.operation->name;
  int place = options.first_place;
  bool goes_on = true;
  for (int pass = 0; goes_on && (pass == 0 || options.budget_s); ++pass) {
    const auto schedule = draw_schedule(*job.domain, job.device != cpu_device, options.seed, pass);
    for (std::size_t i = 0; i < schedule.size() && goes_on; ++i) {
      const double spent_s =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      progress(options.budget_s ? std::fmin(spent_s / *options.budget_s, 1)
                                : static_cast<double>(i) / static_cast<double>(schedule.size()),
               activity);
      goes_on = spent_s < options.budget_s.value_or(HUGE_VAL) && job.cases.size() < max_cases &&
                stage.fill(schedule[i], ++place);
      after_each();
    }
  }
  stage.require_a_valid_case();
}

}  // namespace assay
