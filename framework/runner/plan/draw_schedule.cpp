#include "runner/plan/draw_schedule.hpp"

namespace assay {
namespace {

struct Tier {
  int count;
  int min_bits, max_bits;
  double max_ms;
  Effort effort;
  int gpu_count = count;  ///< Setting up a case takes longer there.
};

constexpr Tier tiers[] = {
    // Most faults need a combination of values and parameters, which one run of a tiny case shows.
    {900, 0, 12, 0.3, {.once = true}},
    // Others need those values in different blocks of a kernel's.
    {1200, 9, 15, 1, {.once = true}, 600},
    {200, 2, 13, 0.2, {}},
    {200, 10, 19, 3, {.once = true, .misaligned = true}},
    {40, 12, 19, 3, {}},
    {40, 17, 25, 30, {.once = true}},
    // Many kernels change their method at about a million items.
    {12, 20, 22, 150, {.once = true, .misaligned = true}},
    // These are just large enough for threads, and are repeated to catch rare data races.
    {4, 17, 19, 12, {.repeat_ms = 300}},
    // These are repeated until a narrow counter of runs would wrap.
    {4, 5, 9, 0.1, {.repeat_ms = 1000, .repeats = 1100}}};

/// Sizes just past the limits of 16-bit counters, of a launch's second axis, of two levels of
/// tiles, of a float's whole numbers and of 32-bit indices. The cases
/// are shared among the axes and their product, each of which gets one at least. That one may cost
/// four times as much, so that a costly axis passes the limit too.
struct Limit {
  int bits;
  int count;
  double max_ms;
  bool gpu_only = false;
};
constexpr Limit limits[] = {{15, 6, 60},  {16, 20, 200},       {16, 48, 25},       {22, 12, 200},
                            {24, 1, 400}, {31, 0, 1200, true}, {32, 0, 2400, true}};

/// On a CPU, the limits on cost keep a costly operator or type out of most large cases. These cases
/// are chosen for what the others lack.
struct Filler {
  int count;
  double max_ms;
};
constexpr Filler fillers[] = {{14, 120}, {5, 500}, {1, 1200}};

/// The parameters take turns at being large, so that a costly one is not crowded out.
void add_fillers(const Domain& domain, Dice& dice, std::multimap<double, DrawSlot>& by_position) {
  std::vector<std::vector<int>> turns = domain.axes_by_parameter();
  if (turns.empty()) return;
  turns.push_back({-1});
  std::uint64_t turn = dice.bits() % turns.size();
  for (const Filler& filler : fillers) {
    for (int i = 0; i < filler.count; ++i) {
      by_position.emplace((i + 0.9) / filler.count,
                          DrawSlot{.wish = {.seed = dice.bits()},
                                   .max_cost = filler.max_ms * 1e6,
                                   .effort = {.once = true, .misaligned = filler.max_ms < 200},
                                   .large_axes = turns[turn++ % turns.size()]});
    }
  }
}

}  // namespace

std::vector<DrawSlot> draw_schedule(const Domain& domain, bool on_gpu, std::uint64_t seed,
                                    int pass) {
  Dice dice(seed, 1000 + pass);
  std::multimap<double, DrawSlot> by_position;
  for (const Tier& tier : tiers) {
    const int count = on_gpu ? tier.gpu_count : tier.count;
    const std::uint64_t first =
        Dice(seed, 999).bits() % 1'000'000 + std::uint64_t{1} * pass * count;
    for (int i = 0; i < count; ++i) {
      Wish wish{dice.bits(), static_cast<int>(dice.between(tier.min_bits, tier.max_bits))};
      // Fast paths are mostly for the default parameters, so a third of the cases stay near them.
      if (i % 3 == 0) {
        wish.default_percent = 60;
      } else {
        wish.combination = first + 5000 * tier.min_bits + i - i / 3;
      }
      by_position.emplace((i + 0.5) / count, DrawSlot{wish, tier.max_ms * 1e6, tier.effort});
    }
  }
  const int first_axis = domain.size_axes() > 1 ? -1 : 0;
  for (const Limit& limit : limits) {
    for (int axis = first_axis; axis < domain.size_axes() && (on_gpu || !limit.gpu_only); ++axis) {
      for (int i = 0; i < std::max(limit.count / (domain.size_axes() - first_axis), 1); ++i) {
        const Wish wish{.seed = dice.bits(),
                        .bits = limit.bits,
                        .past_limit = axis,
                        .default_percent = i % 3 == 2 ? 50 : 0};
        const double cost = limit.max_ms * 1e6;
        by_position.emplace(dice.uniform(), DrawSlot{wish,
                                                     cost,
                                                     {.once = true, .misaligned = i % 2 == 1},
                                                     i == 0 && !limit.gpu_only ? 4 * cost : 0});
      }
    }
  }
  if (!on_gpu) add_fillers(domain, dice, by_position);
  std::vector<DrawSlot> schedule;
  schedule.reserve(by_position.size());
  for (const auto& [position, slot] : by_position) schedule.push_back(slot);
  return schedule;
}

DrawSlot timed_slot(std::uint64_t seed, int index) {
  Dice dice(seed, -index - 10);
  return {{.seed = dice.bits()}, dice.below(8) == 0 ? 10 * max_timed_cost : max_timed_cost};
}

}  // namespace assay
