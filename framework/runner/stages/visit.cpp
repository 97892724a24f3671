#include "runner/stages/visit.hpp"

#include "model/detectors.hpp"

#include <assay/random.hpp>

namespace assay {

Visit::Visit(Evaluator& evaluator, PlannedCase& planned, const VisitOptions& options)
    : evaluator_(evaluator), planned_(planned), options_(options) {
  for (const VariantResult& entry : planned.result.entries) {
    if (entry.samples.empty()) continue;
    worker_ = std::max(worker_, entry.samples.back().worker + 1);
    round_ = std::max(round_, entry.samples.back().round + 1);
  }
}

void Visit::take(const Variants& variants, int rounds, const SelectedVariant* control,
                 bool judges_last) {
  CaseResult& result = planned_.result;
  // Events on the stream would miss a variant's allocations and waits.
  for (const SelectedVariant* variant : variants) {
    if (round_ == 0 && (variant->record.has("allocates") || variant->record.has("synchronises")))
      result.wall_clock = true;
  }
  if (control != nullptr && result.control.variant.empty())
    result.control = {control->record.name, Outcome::passed};

  for (const int end = round_ + rounds; round_ < end && retries_left_ >= 0;) {
    const Random random(options_.seed + (result.confirming ? 1 : 0),
                        round_ + result.throttled_rounds);
    Variants order = variants;  // std::shuffle differs between libraries.
    for (std::int64_t i = std::ssize(order) - 1; i > 0; --i)
      std::swap(order[i], order[random.bits(i) % (i + 1)]);
    // New inputs need a new reference, which may add half to the time. A variant cannot tell which
    // rounds are judged.
    const bool judged =
        (judges_last && round_ + 1 == end) || random.uniform(-1) * planned_.cost < 0.5e9 * round_s_;
    const Timing timing{result.wall_clock, options_.warm_cache, random.bits(0) | 1, judged};

    const double start_s = evaluator_.now_s();
    for (const SelectedVariant* variant : order)
      take_sample(*variant, *result.entry(variant->record.name), timing);
    // The control repeats the subject's inputs, so it comes last: the subject must meet them first.
    if (control != nullptr && rounds_of(result, *control) > 0) {
      take_sample(*control, result.control, timing);
      if (is_failure(result.control.outcome))
        result.entry(control->record.name)
            ->fail(result.control.outcome, result.control.reason, result.control.detector);
    }
    if (!judged) round_s_ = evaluator_.now_s() - start_s;
    if (counts()) ++round_;
  }
}

void Visit::take_sample(const SelectedVariant& variant, VariantResult& entry, Timing timing) {
  if (entry.outcome != Outcome::passed) return;
  timing.split =
      entry.samples.empty() && !planned_.result.drawn && &entry != &planned_.result.control;
  const Evaluation found = evaluator_.sample(planned_, variant, timing);
  if (!timing.judged || !cost_s_.contains(&variant)) cost_s_[&variant] = found.cost_s;
  if (!found.result.unrepeated.empty()) entry.unrepeated = found.result.unrepeated;
  if (found.result.outcome != Outcome::passed)
    return entry.fail(found.result.outcome, found.result.reason, detector::timed_output);
  const Sample& sample = found.result.samples.at(0);
  entry.samples.push_back({worker_, round_, sample.prepare_ms, sample.run_ms});
  if (timing.split) entry.phases = found.result.phases;
}

bool Visit::counts() {
  CaseResult& result = planned_.result;
  const ClockReading clock = evaluator_.read_clock();
  if (clock.mhz > 0) {
    result.min_clock_mhz =
        result.min_clock_mhz == 0 ? clock.mhz : std::min(result.min_clock_mhz, clock.mhz);
    result.max_clock_mhz = std::max(result.max_clock_mhz, clock.mhz);
  }
  if (!clock.throttled) return true;
  ++result.throttled_rounds;
  if (retries_left_ == 0 && options_.tolerates_throttling)
    return result.timed_while_throttled = true;
  --retries_left_;
  const auto is_current = [&](const Sample& sample) { return sample.round == round_; };
  for (VariantResult& entry : result.entries) std::erase_if(entry.samples, is_current);
  std::erase_if(result.control.samples, is_current);
  return false;
}

int rounds_of(const CaseResult& result, const SelectedVariant& variant) {
  const VariantResult* entry = result.entry(variant.record.name);
  return entry == nullptr ? 0 : static_cast<int>(entry->samples.size());
}

}  // namespace assay
