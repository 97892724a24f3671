#include "worker/sampler.hpp"

#include <cmath>

namespace assay {

Plan& Sampler::plan(const VariantSpec& variant) {
  for (Plan& known : plans_) {
    if (known.spec() == variant) return known;
  }
  return plans_.emplace_back(variant, staged_);
}

void* Sampler::workspace(std::uint64_t bytes) {
  if (!workspace_ || workspace_->bytes() < bytes) {
    workspace_.reset();
    require_memory(staged_.device(), bytes, "the workspace");
    workspace_ = std::make_unique<GuardedBuffer>(staged_.device(), bytes);
    workspace_->enqueue_poison(0xff);
  }
  return workspace_->data();
}

double Sampler::time_ms(Timing timing, const Device::Work& enqueue) {
  Device& device = staged_.device();
  if (!timing.warm_cache) device.flush_cache();
  double ms = 0;
  if (timing.wall_clock) {
    device.synchronise();
    ms = wall_ms([&] {
      enqueue();
      device.synchronise();
    });
  } else {
    ms = device.time_ms(enqueue);
  }
  // Whole nanoseconds keep the results file short, and at least one keeps a ratio finite.
  return std::max(std::round(ms * 1e6), 1.0) / 1e6;
}

std::optional<Violation> Sampler::inspect(const Plan& timed) {
  if (auto changed = staged_.device().changed_setting())
    return Violation{detector::settings, *changed, true};
  const Inspection inspection = staged_.buffers().inspect(*workspace_);
  if (inspection.stray_write) return inspection.stray_write;
  if (!staged_.has_reference(staged_.round_draw())) return std::nullopt;
  const Judgement judgement = staged_.judge(timed.accuracy(), inspection.output_checksum);
  if (judgement.passed) return std::nullopt;
  return Violation{detector::timed_output, judgement.reason};
}

Checked Sampler::sample(const VariantSpec& variant, Timing timing) {
  Plan& timed = plan(variant);
  void* memory = workspace(timed.workspace_bytes());
  // Judging the last sample evicted the caches, so a warm-cache sample also needs a warm-up run. It
  // is on other inputs, or a variant could keep its answer.
  if (!timed.created() || timing.warm_cache) {
    staged_.load({});
    if (!timed.created()) timed.create();
    timed.prepare(memory);
    timed.run(memory);
    staged_.device().synchronise();
  }
  staged_.load({.draw = staged_.round_draw()});
  staged_.buffers().poison_outputs(0xff);

  Sample sample;
  if (timed.has_prepare()) sample.prepare_ms = time_ms(timing, [&] { timed.prepare(memory); });
  sample.run_ms = time_ms(timing, [&] { timed.run(memory); });

  Checked checked{{.outcome = Outcome::passed, .samples = {sample}}};
  if (const auto violation = inspect(timed)) {
    checked.entry.fail(Outcome::wrong, "while it was timed, " + violation->reason,
                       detector::timed_output);
    checked.worker_tainted = violation->taints_worker;
  } else if (timing.split && timed.has_phases()) {
    staged_.load({});
    timed.prepare(memory);
    if (!timing.warm_cache) staged_.device().flush_cache();
    checked.entry.phases = timed.time_phases(memory);
  }
  return checked;
}

}  // namespace assay
