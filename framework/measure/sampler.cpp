#include "measure/sampler.hpp"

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
    workspace_->poison(0xff);
  }
  return workspace_->data();
}

double Sampler::time_ms(Timing timing, const std::function<void()>& enqueue) {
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

Sample Sampler::sample(const VariantSpec& variant, Timing timing) {
  Plan& timed = plan(variant);
  void* memory = workspace(timed.workspace_bytes());
  if (!timed.created()) {
    timed.create();
    timed.prepare(memory);
    staged_.restore_inputs();
    timed.run(memory);
    staged_.device().synchronise();
  }

  Sample sample;
  if (timed.has_prepare()) sample.prepare_ms = time_ms(timing, [&] { timed.prepare(memory); });
  staged_.restore_inputs();
  sample.run_ms = time_ms(timing, [&] { timed.run(memory); });
  return sample;
}

}  // namespace assay
