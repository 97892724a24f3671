#include "analysis/measures.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace assay {
namespace {

double items(const Results& /*all*/, const CaseResult& result, const VariantResult& /*entry*/) {
  return result.work.items * 1e3;
}

constexpr Measure measures[] = {
    {"rate", "rate", "/s", -1, Metric::run, items},
    {"rate_with_prepare", "rate with prepare", "/s", -1, Metric::prepare_and_run, items},
    {"rate_of_five_runs", "rate of five runs, with the plan and the copies", "/s", -1,
     Metric::prepare_and_run, items, nullptr,
     [](const CaseResult& result, const VariantResult& entry) {
       return (result.upload_ms + entry.create_ms + result.download_ms) / 5;
     }},
    {"time", "run time", "ms", 1, Metric::run, [](auto&, auto&, auto&) { return 1.0; }},
    {"bandwidth", "bandwidth", "B/s", -1, Metric::run,
     [](auto&, auto& result, auto&) { return result.work.bytes * 1e3; }},
    {"ceiling_share", "share of the ceiling", "", -1, Metric::run,
     [](auto& results, auto& result, auto&) { return min_ms(results, result); }},
    {"relative_error", "relative error", "", 0, Metric::run,
     [](auto&, auto&, auto& entry) { return entry.relative_error; },
     &VariantResult::drawn_relative_errors},
    {"error_share", "error over its bound", "", 0, Metric::run,
     [](auto&, auto&, auto& entry) { return entry.error_share; },
     &VariantResult::drawn_error_shares},
    {"workspace", "workspace", "B", 0, Metric::run,
     [](auto&, auto&, auto& entry) { return static_cast<double>(entry.workspace_bytes); }}};

}  // namespace

bool Measure::available(const Results& results, const VariantResult& entry) const {
  if (entry.outcome != Outcome::passed) return false;
  if (name != std::string_view("relative_error")) return power == 0 || !entry.samples.empty();
  // Zero means either an exact result or that the judge reports no relative error.
  const auto gives_one = [](const CaseResult& result) {
    return std::ranges::any_of(result.entries,
                               [](const VariantResult& e) { return e.relative_error > 0; });
  };
  return entry.relative_error > 0 ||
         (entry.error_share == 0 && std::ranges::any_of(results.cases, gives_one));
}

Interval Measure::of(const Results& results, const CaseResult& result, const VariantResult& entry,
                     double risk) const {
  const double factor = scale(results, result, entry);
  if (draws != nullptr && !(entry.*draws).empty()) return median_interval(entry.*draws, risk);
  if (power == 0) return {factor, factor, factor};
  Interval time = median_interval(times_ms(entry, metric), risk);
  const double fixed = fixed_ms != nullptr ? fixed_ms(result, entry) : 0;
  time = {std::max(time.low, 0.0) + fixed, time.median + fixed, time.high + fixed};
  if (power > 0) return {factor * time.low, factor * time.median, factor * time.high};
  if (factor == 0) return {};
  return {factor / time.high, factor / time.median, factor / time.low};
}

const Measure& measure_named(const std::string& name) {
  std::vector<std::string> known;
  for (const Measure& measure : measures) {
    if (name == measure.name) return measure;
    known.emplace_back(measure.name);
  }
  unknown("measure", name, known);
}

double memory_share(const Results& results, const CaseResult& result, const VariantResult& entry) {
  if (entry.samples.empty() || result.work.bytes == 0) return 0;
  const Ceilings& ceilings = results.devices.at(result.device).ceilings;
  const double bytes_per_s = std::max(ceilings.bytes_per_s, ceilings.read_bytes_per_s);
  return bytes_per_s == 0
             ? 0
             : result.work.bytes / median(times_ms(entry, Metric::run)) * 1e3 / bytes_per_s;
}

// Arithmetic sets no such limit: tensor cores and better algorithms both beat the ceiling for
// flops.
bool is_impossibly_fast(const Results& results, const CaseResult& result,
                        const VariantResult& entry) {
  const bool fits_a_cache = result.work.bytes < 256 << 20;
  // A CPU's shared cache, unlike a GPU's, can partly survive the flush.
  const double allowed = !fits_a_cache                 ? 1.5
                         : results.warm_cache          ? 50
                         : result.device == cpu_device ? 4
                                                       : 1.5;
  return memory_share(results, result, entry) > allowed;
}

double min_ms(const Results& results, const CaseResult& result) {
  const Ceilings& ceilings = results.devices.at(result.device).ceilings;
  if (ceilings.bytes_per_s == 0) return 0;
  const double flops_per_s =
      result.work.f32_flops ? ceilings.f32_flops_per_s : ceilings.f64_flops_per_s;
  return 1e3 * std::max(result.work.bytes / ceilings.bytes_per_s, result.work.flops / flops_per_s);
}

}  // namespace assay
