#include "runner/stages/screen.hpp"

#include "analysis/tuning.hpp"
#include "base/text.hpp"

#include <cmath>
#include <numeric>

namespace assay {
namespace {

constexpr std::size_t batch_settings = 6;
constexpr std::size_t random_start = 18;
constexpr std::size_t leaders = 3;
/// One sample can be lucky, so a leader gets this many.
constexpr int leader_rounds = 3;
/// The rest of a case's time goes to a knockout among the leaders.
constexpr double exploring_share = 0.55;
constexpr std::size_t max_contenders = 64;

}  // namespace

Screener::Screener(const Arena& arena)
    : arena_(arena),
      dice_(arena.options.visit.seed, -4),
      failed_(unsound_variants(arena.plan.results())) {
  for (const SelectedVariant& variant : arena.job.variants) {
    if (variant.record.has_defaults) first_tried_.push_back(&variant);
    by_name_[variant.record.name] = &variant;
    by_options_[{variant.info, variant.record.options}] = &variant;
    for (const auto& [name, value] : variant.record.options)
      values_[{variant.info, name}].insert(value);
  }
}

void Screener::note_failures(const CaseResult& result) {
  for (const VariantResult& entry : result.entries) {
    if (is_failure(entry.outcome)) failed_.insert(entry.variant);
  }
}

// Noise only ever adds time, so of a few samples the least says most.
Variants Screener::ranking(const CaseResult& result) const {
  std::multimap<double, const SelectedVariant*> sorted;
  for (const VariantResult& entry : result.entries) {
    if (!entry.samples.empty() && !failed_.contains(entry.variant))
      sorted.emplace(std::ranges::min(entry.samples, {}, &Sample::run_ms).run_ms,
                     by_name_.at(entry.variant));
  }
  const auto known = knockouts_.find(result.key());
  Variants variants = known != knockouts_.end() ? known->second : Variants{};
  std::erase_if(variants, [&](auto* variant) { return failed_.contains(variant->record.name); });
  const std::set<const SelectedVariant*> placed(variants.begin(), variants.end());
  for (const auto& [time, variant] : sorted) {
    if (!placed.contains(variant)) variants.push_back(variant);
  }
  return variants;
}

// Each stage drops the slower half and doubles the rounds. Only these rounds count, since they are
// paired, and a machine's speed drifts by more than the leaders differ.
void Screener::knock_out(CaseResult& result, Visit& visit, double sample_s, double deadline_s) {
  Variants order = ranking(result);
  const double samples = (deadline_s - arena_.evaluator.now_s()) / sample_s;
  std::size_t count = std::min(order.size(), max_contenders);
  const auto cost = [](double size) { return 2 * size * std::max(std::log2(size / leaders), 1.0); };
  while (count > 0 && cost(static_cast<double>(count)) > samples) --count;

  for (int rounds = 2, taken = 0; count > leaders && arena_.evaluator.now_s() < deadline_s;
       rounds *= 2, count /= 2) {
    const auto last = order.begin() + static_cast<std::ptrdiff_t>(count);
    visit.take({order.begin(), last}, rounds, nullptr, false);
    taken += rounds;
    const auto score = [&](const SelectedVariant* variant) {
      const VariantResult& entry = *result.entry(variant->record.name);
      if (entry.outcome != Outcome::passed || entry.samples.empty()) return HUGE_VAL;
      std::vector<double> times = times_ms(entry, Metric::run);
      times.erase(times.begin(), times.end() - std::min<std::ptrdiff_t>(taken, std::ssize(times)));
      std::ranges::sort(times);
      times.resize(times.size() - times.size() / 4);  // The slowest may have been interrupted.
      return std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
    };
    std::ranges::stable_sort(order.begin(), last, {}, score);
    knockouts_[result.key()] = order;
  }
  note_failures(result);
}

// One option moves, and now and then two, mostly by a step or two among its values.
const SelectedVariant* Screener::neighbour(const SelectedVariant& of) {
  Settings options = of.record.options;
  for (int moves = options.empty() ? 0 : dice_.chance(70) ? 1 : 2; moves > 0; --moves) {
    auto& [name, value] = *std::next(options.begin(), dice_.below(std::ssize(options)));
    const std::set<Value>& values = values_.at({of.info, name});
    const std::int64_t reach = std::max<std::int64_t>(std::ssize(values) >> dice_.below(10), 1);
    const std::int64_t place = std::distance(values.begin(), values.find(value)) +
                               dice_.between(1, reach) * (dice_.chance(50) ? 1 : -1);
    if (place < 0 || place >= std::ssize(values)) return nullptr;
    value = *std::next(values.begin(), place);
  }
  const auto found = by_options_.find({of.info, options});
  return found != by_options_.end() ? found->second : nullptr;
}

void Screener::screen(PlannedCase& planned, double deadline_s,
                      const std::function<void()>& after_each) {
  CaseResult& result = planned.result;
  Variants untried;
  for (const SelectedVariant& variant : arena_.job.variants) {
    if (!failed_.contains(variant.record.name) && result.entry(variant.record.name) == nullptr)
      untried.push_back(&variant);
  }
  Variants queue = first_tried_;
  Visit visit(arena_.evaluator, planned, arena_.options.visit);
  Variants best = ranking(result);
  const auto next = [&] {
    const SelectedVariant* wanted = nullptr;
    for (; !queue.empty() && !contains(untried, wanted); queue.pop_back()) wanted = queue.back();
    const bool climbs = !best.empty() && result.entries.size() >= random_start && dice_.chance(75);
    for (int attempt = 0; climbs && attempt < 40 && !contains(untried, wanted); ++attempt)
      wanted =
          neighbour(*best[dice_.below(std::min<std::int64_t>(std::ssize(best), 1 + attempt / 4))]);
    if (!contains(untried, wanted)) wanted = untried[dice_.below(std::ssize(untried))];
    std::erase(untried, wanted);
    return wanted;
  };
  const double start_s = arena_.evaluator.now_s();
  double samples = 0;
  const auto is_late = [&] {
    return !result.entries.empty() &&
           arena_.evaluator.now_s() >= std::lerp(start_s, deadline_s, exploring_share);
  };

  while (!untried.empty() && !is_late()) {
    Variants batch;
    while (batch.size() < batch_settings && !untried.empty() && !is_late()) {
      batch.push_back(next());
      result.entries.push_back(arena_.evaluator.entry_for(planned, *batch.back(), {.once = true}));
    }
    for (std::size_t i = 0; i < std::min(best.size(), leaders); ++i) {
      if (rounds_of(result, *best[i]) < leader_rounds) batch.push_back(best[i]);
    }
    visit.take(batch, 1, nullptr, false);
    samples += static_cast<double>(batch.size());
    note_failures(result);
    best = ranking(result);
    after_each();
  }
  if (samples > 0)
    knock_out(result, visit, (arena_.evaluator.now_s() - start_s) / samples, deadline_s);
  best = ranking(result);
  after_each();
  for (std::size_t i = 0; i < std::min(best.size(), leaders); ++i) first_tried_.push_back(best[i]);
}

}  // namespace assay
