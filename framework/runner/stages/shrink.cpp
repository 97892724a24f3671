#include "runner/stages/shrink.hpp"

#include "base/number.hpp"
#include "base/text.hpp"
#include "model/detectors.hpp"

#include <chrono>
#include <cmath>
#include <set>
#include <utility>

namespace assay {
namespace {

constexpr std::chrono::seconds budget{3};

/// Returns the sizes to try in place of `value`, smallest first.
std::set<std::int64_t> lower_values(std::int64_t value) {
  std::set<std::int64_t> values{1, 2};
  for (std::int64_t part = value / 2; part > 2; part /= 4) values.insert(part);
  for (std::int64_t step = value / 4; step > 0; step /= 4) values.insert(value - step);
  values.insert(value - 1);
  std::erase_if(values, [&](std::int64_t lower) { return lower < 1 || lower >= value; });
  return values;
}

class Shrinker {
 public:
  Shrinker(Evaluator& evaluator, Planner& planner, const Job& job, const PlannedCase& failed,
           const SelectedVariant& variant)
      : evaluator_(evaluator),
        planner_(planner),
        job_(job),
        variant_(variant),
        original_(*failed.result.entry(variant.record.name)),
        cost_(failed.cost),
        best_(failed.spec) {
    best_.seed += original_.failed_draw;
    take_settings(failed.result);
  }

  /// Returns the small case with its one entry, or nothing if no smaller case fails.
  std::optional<CaseResult> search() {
    const Settings first = best_.settings;
    for (const auto& [name, value] : first) try_default(name);
    for (Settings before; std::exchange(before, best_.settings) != best_.settings;) {
      for (const auto& [name, value] : before) {
        const std::size_t extents =
            std::holds_alternative<double>(value) ? 0 : split(text_of(value), 'x').size();
        for (std::size_t extent = 0; extent < extents;) extent += lower(name, extent) ? 0 : 1;
      }
    }
    if (best_.settings == first) return std::nullopt;
    evaluator_.restart();
    return failure_on(best_);
  }

 private:
  /// The number of threads is in a case's settings, but is not the operation's to read.
  void take_settings(const CaseResult& result) {
    best_.settings = result.settings;
    if (best_.threads > 0) best_.settings.erase("threads");
  }

  /// A setting that the failure does not need is dropped, unless that makes the case larger.
  void try_default(const std::string& name) {
    CaseSpec candidate = best_;
    candidate.settings.erase(name);
    if (std::chrono::steady_clock::now() > deadline_) return;
    const auto simpler = failure_on(candidate, cost_);
    if (simpler) take_settings(*simpler);
  }

  bool lower(const std::string& name, std::size_t extent) {
    const Value now = best_.settings.at(name);
    std::vector<std::string> parts = split(text_of(now), 'x');
    for (const std::int64_t size : lower_values(parse_integer(parts[extent]).value_or(0))) {
      if (std::chrono::steady_clock::now() > deadline_) break;
      parts[extent] = std::to_string(size);
      CaseSpec candidate = best_;
      candidate.settings[name] =
          std::holds_alternative<std::string>(now) ? Value(join(parts, "x")) : size;
      if (!failure_on(candidate)) continue;
      best_ = candidate;
      return true;
    }
    return false;
  }

  std::optional<CaseResult> failure_on(const CaseSpec& spec, double max_cost = HUGE_VAL) {
    PlannedCase planned;
    try {
      for (const auto& [name, value] : spec.settings) {
        const ParameterInfo* parameter = find_by_name(job_.operation->parameters, name);
        if (parameter != nullptr) parse_value(*parameter, text_of(value));
      }
      planned = planner_.plan(job_, spec, false, job_.device != cpu_device);
    } catch (const Error&) {  // There is no such case.
      return std::nullopt;
    }
    if (planned.cost > max_cost) return std::nullopt;
    const VariantResult found =
        evaluator_.check(planned, variant_, {original_.detector == detector::judge, 20}).result;
    if (found.outcome != original_.outcome || found.detector != original_.detector)
      return std::nullopt;
    planned.result.entries = {found};
    return planned.result;
  }

  Evaluator& evaluator_;
  Planner& planner_;
  const Job& job_;
  const SelectedVariant& variant_;
  const VariantResult& original_;
  double cost_;
  CaseSpec best_;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::now() + budget;
};

void shrink(Evaluator& evaluator, Planner& planner, const Job& job, PlannedCase& failed,
            const SelectedVariant& variant) {
  VariantResult& entry = *failed.result.entry(variant.record.name);
  // A file fixes the sizes, each hang costs a time-out, and a check does not time.
  if (!entry.shrunk_label.empty() || !failed.spec.inputs.empty() ||
      entry.outcome == Outcome::timed_out || entry.detector == detector::timed_output)
    return;
  try {
    if (const auto small = Shrinker(evaluator, planner, job, failed, variant).search()) {
      entry.shrunk_label = small->label;
      entry.shrunk_reason = small->entries[0].reason;
    }
  } catch (const std::runtime_error&) {
    // The operation failed on a case that nobody asked for. The failure stands as it was found.
  }
}

}  // namespace

void shrink_failures(Evaluator& evaluator, Planner& planner, Job& job, const Progress& progress) {
  for (const SelectedVariant& variant : job.variants) {
    std::size_t count = 0;
    for (PlannedCase& planned : job.cases) {
      const VariantResult* entry = planned.result.entry(variant.record.name);
      if (entry == nullptr || !is_failure(entry->outcome) || ++count > failures_shown) continue;
      progress(1, "shrinking a failure of " + variant.record.name);
      shrink(evaluator, planner, job, planned, variant);
    }
  }
}

}  // namespace assay
