#include "analysis/tuning.hpp"

#include "analysis/measures.hpp"

#include <cmath>
#include <numeric>

namespace assay {
namespace {

Slowness slowness_from(const std::vector<double>& losses) {
  Slowness found;
  double sum = 0;
  for (const double loss : losses) {
    if (loss >= declined_loss) {
      ++found.declined;
      continue;
    }
    sum += loss;
    found.worst = std::max(found.worst, std::exp(loss));
  }
  found.mean = std::exp(sum / std::max(static_cast<double>(losses.size()) - found.declined, 1.0));
  return found;
}

/// Returns nothing if the race on this case is unfinished, or no setting takes it.
std::vector<double> losses_on(const CaseResult& result,
                              const std::vector<const VariantRecord*>& settings, double floor_ms) {
  std::vector<const VariantResult*> entries;
  for (const VariantRecord* setting : settings) {
    const VariantResult* entry = result.entry(setting->name);
    if (entry == nullptr || (entry->outcome == Outcome::passed && entry->samples.empty()))
      return {};
    entries.push_back(entry);
  }
  std::vector<double> times = paired_times(entries);
  const double least = times.empty() ? HUGE_VAL : std::ranges::min(times);
  if (std::isinf(least)) return {};
  for (double& time : times)
    time = std::isinf(time) ? declined_loss : time - least <= floor_ms ? 0 : std::log(time / least);
  return times;
}

}  // namespace

std::vector<double> paired_times(const std::vector<const VariantResult*>& entries) {
  std::vector<double> times(entries.size(), HUGE_VAL);
  if (entries.empty()) return times;
  const VariantResult& longest = *std::ranges::max(
      entries, {}, [](const VariantResult* entry) { return entry->samples.size(); });
  if (longest.samples.empty()) return times;
  const double level = median(times_ms(longest, Metric::run));
  std::map<int, double> by_round;
  for (const Sample& sample : longest.samples) by_round[sample.round] = sample.run_ms;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    std::vector<double> ratios;
    for (const Sample& sample : entries[i]->samples) {
      const auto paired = by_round.find(sample.round);
      ratios.push_back(sample.run_ms / (paired != by_round.end() ? paired->second : level));
    }
    if (!ratios.empty()) times[i] = level * median(ratios);
  }
  return times;
}

std::set<std::string> unsound_variants(const Results& results) {
  std::set<std::string> names;
  for (const CaseResult& result : results.cases) {
    for (const VariantResult& entry : result.entries) {
      if (is_failure(entry.outcome) ||
          (!entry.samples.empty() && is_impossibly_fast(results, result, entry)))
        names.insert(entry.variant);
    }
  }
  return names;
}

std::set<std::size_t> Tuning::recommended() const {
  std::set<std::size_t> found{rule.nodes[0].setting};
  for (const DispatchRule::Node& node : rule.nodes) {
    if (node.yes == 0) found.insert(node.setting);
  }
  return found;
}

Slowness Tuning::slowness_of(std::size_t setting, const Subset& among) const {
  std::vector<double> own;
  own.reserve(among.size());
  for (const std::size_t c : among) own.push_back(losses[c][setting]);
  return slowness_from(own);
}

std::optional<Tuning> tuning_of(const Results& results) {
  if (!results.is_tuning()) return std::nullopt;
  Tuning tuning;
  const std::set<std::string> unsound = unsound_variants(results);
  for (const VariantRecord& variant : results.variants) {
    if (variant.finalist && !unsound.contains(variant.name)) tuning.settings.push_back(&variant);
  }
  // Of settings that tie, the first is chosen, and that should be a default.
  std::ranges::stable_partition(tuning.settings, &VariantRecord::has_defaults);
  for (const CaseResult& result : results.cases) {
    if (!result.confirming) continue;
    std::vector<double> own = losses_on(result, tuning.settings, results.floor_ms);
    if (own.empty()) continue;
    tuning.cases.push_back(&result);
    tuning.losses.push_back(std::move(own));
  }
  if (tuning.cases.empty()) return std::nullopt;

  tuning.traits = traits_of(tuning.cases);
  const auto fit = [&](const Subset& cases) {
    return fit_rule(tuning.traits, tuning.losses, cases, results.margin, tuning.cases[0]->drawn);
  };
  Subset all(tuning.cases.size());
  std::iota(all.begin(), all.end(), 0);
  tuning.rule = fit(all);

  std::vector<double> unseen;
  for (const auto& [held, rest] : folds_of(all)) {
    const DispatchRule own = fit(rest);
    for (const std::size_t c : held) unseen.push_back(own.loss_on(tuning.traits, tuning.losses, c));
  }
  if (!unseen.empty()) tuning.held_out = slowness_from(unseen);
  return tuning;
}

}  // namespace assay
