#include "runner/plan/case_drawer.hpp"

#include <cmath>
#include <utility>

namespace assay {

const PlannedCase* CaseDrawer::choose(const DrawSlot& slot, Taker& taker,
                                      std::set<std::string>* seen) {
  const PlannedCase* planned =
      slot.large_axes.empty() ? first_supported(slot, taker, seen) : most_new(slot, taker);
  if (planned == nullptr) return nullptr;
  taker.accepted.push_back(planned->spec.settings);
  taker.coverage.add(*job_.operation, planned->result);
  return planned;
}

/// Half of the candidates borrow from cases that the variant accepted, in case it is narrow.
const PlannedCase* CaseDrawer::most_new(const DrawSlot& slot, const Taker& taker) {
  constexpr int candidates = 96;
  Dice dice(slot.wish.seed);
  const PlannedCase* best = nullptr;
  int best_gain = 0;
  int most_bits = LargeCoverage::max_bits;
  for (int i = 0; i < candidates; ++i) {
    Wish wish{.seed = dice.bits(),
              .bits = static_cast<int>(dice.between(LargeCoverage::min_bits, most_bits)),
              .past_limit = slot.large_axes[dice.below(std::ssize(slot.large_axes))]};
    if (i % 2 == 1 && !taker.accepted.empty()) {
      wish.parent = &taker.accepted[wish.seed % taker.accepted.size()];
      wish.parent_percent = 80;
    }
    const PlannedCase* planned = candidate_to_check(wish, slot.max_cost);
    // The range of sizes narrows to what this slot can afford.
    most_bits = planned == nullptr ? std::max(wish.bits, most_bits - 1)
                                   : std::min(most_bits + 1, LargeCoverage::max_bits);
    if (planned == nullptr) continue;
    const int gain = taker.coverage.gain(*job_.operation, planned->result);
    if (gain <= best_gain || !evaluator_.supports(*planned, *taker.variant)) continue;
    best = planned;
    best_gain = gain;
  }
  return best;
}

/// The first candidates are independent. Later ones borrow from cases that the variant accepted.
const PlannedCase* CaseDrawer::first_supported(const DrawSlot& slot, Taker& taker,
                                               std::set<std::string>* seen) {
  const int fresh_candidates = timed_ ? 12 : 4;
  bool is_first = true;
  for (int attempt = 0; attempt < 40; ++attempt) {
    Wish wish = slot.wish;
    wish.seed = mix_bits(wish.seed + attempt);
    if (attempt > 0) wish.combination.reset();
    if (attempt >= fresh_candidates && taker.accepted.empty()) {
      wish.default_percent = attempt % 2 * 80;
      // After --within, the size may all go to axes that the variant wants to be 1.
      if (attempt >= 20 && attempt % 2 == 1 && !wish.past_limit && job_.domain &&
          job_.domain->narrowed())
        wish.bits = 0;
    } else if (attempt >= fresh_candidates && (attempt % 2 == 0 || !wish.past_limit)) {
      wish.parent = &taker.accepted[wish.seed % taker.accepted.size()];
      wish.parent_percent = std::min(30 + 5 * attempt, 95);
    }
    const double max_cost = std::max(slot.max_cost, attempt < 15 ? 0 : slot.last_resort_cost);
    const PlannedCase* planned =
        timed_ ? candidate_to_time(wish, max_cost) : candidate_to_check(wish, max_cost);
    if (planned == nullptr || (seen != nullptr && !seen->insert(planned->result.key()).second))
      continue;
    const bool supported = evaluator_.supports(*planned, *taker.variant);
    if (std::exchange(is_first, false)) {
      ++taker.offers;
      taker.declined += supported ? 0 : 1;
    }
    if (!supported) continue;
    if (!slot.wish.past_limit) taker.empty_slots = 0;
    return planned;
  }
  if (!slot.wish.past_limit) ++taker.empty_slots;
  return nullptr;
}

/// Lowers the sizes while the case costs too much, and moves towards the defaults while the
/// operation refuses it.
const PlannedCase* CaseDrawer::candidate_to_check(Wish wish, double max_cost) {
  for (int refusals = 0; refusals < 3;) {
    const PlannedCase* planned = described(job_.domain.value().draw(wish));
    if (planned == nullptr) {
      ++refusals;
      wish.default_percent += (100 - wish.default_percent) / 2;
    } else if (planned->cost <= max_cost) {
      if (!wish.past_limit) return planned;
      // The large cases are few, so few go to a shape that needs no work, and none of the
      // longest to a range that ends before the limit.
      const Work& work = planned->result.work;
      const bool is_idle = work.bytes == 0 && work.flops == 0 && wish.seed % 8 != 0;
      return is_idle || (wish.bits > 24 && work.items < std::ldexp(1, wish.bits)) ? nullptr
                                                                                  : planned;
    } else if (wish.past_limit || wish.bits == 0) {
      return wish.past_limit || !may_exceed(planned->cost) ? nullptr : planned;
    } else {
      wish.bits = std::max(wish.bits - 1 - std::ilogb(planned->cost / max_cost) / 2, 0);
    }
  }
  return nullptr;
}

/// Draws again until a case is neither too small to time nor too costly, so that the sizes are
/// spread evenly between those limits. Where --within allows no such case, it takes any.
const PlannedCase* CaseDrawer::candidate_to_time(Wish wish, double max_cost) {
  const Domain& domain = job_.timed_domain.value();
  Dice dice(wish.seed, -3);
  const PlannedCase* first_valid = nullptr;
  for (int attempt = 0; attempt < 30; ++attempt) {
    wish.seed = dice.bits();
    wish.bits = static_cast<int>(dice.between(3, 48));
    const PlannedCase* planned = described(domain.draw(wish));
    if (planned == nullptr) continue;
    const Work& work = planned->result.work;
    if (planned->cost <= max_cost && work.items > 0 &&
        std::max({4 * work.items, work.bytes, work.flops}) >= 4096)
      return planned;
    if (first_valid == nullptr) first_valid = planned;
  }
  return domain.narrows_a_size() || domain.size_axes() == 0 ? first_valid : nullptr;
}

/// Where --within allows only costly cases, they are taken until their costs add up to 2 s.
bool CaseDrawer::may_exceed(double cost) {
  if (!job_.domain.value().narrowed() || excess_cost_ > 2e9) return false;
  excess_cost_ += cost;
  return true;
}

const PlannedCase* CaseDrawer::described(const Settings& settings) {
  const auto [known, is_new] = candidates_.try_emplace(settings);
  try {
    if (is_new) {
      PlannedCase& planned = known->second.emplace(planner_.plan(
          job_, {job_.operation->file, job_.operation->companion_file, seed_, settings}, timed_,
          job_.device != cpu_device));
      planned.result.drawn = true;
    }
  } catch (const Error& error) {
    if (error.status() != ASSAY_INVALID) throw;
    refusal_ = error.what();
  }
  any_valid_ = any_valid_ || known->second;
  return known->second ? &*known->second : nullptr;
}

void CaseDrawer::require_a_valid_case() const {
  if (!any_valid_ && !refusal_.empty())
    invalid("no valid case could be drawn; one was refused with ", refusal_);
}

}  // namespace assay
