// Takes timed samples of variants on one staged case, in the worker.
#pragma once

#include "worker/check/plan.hpp"

#include <list>

namespace assay {

class Sampler {
 public:
  explicit Sampler(StagedCase& staged) : staged_(staged) {}

  /// Returns the variant's plan for this case. There is one plan per variant.
  Plan& plan(const VariantSpec& variant);

  /// Times one prepare and one run, whose output is then judged. A variant that has not yet run
  /// here is warmed up first.
  Checked sample(const VariantSpec& variant, Timing timing);

 private:
  /// All variants share one workspace, because every sample begins with prepare.
  void* workspace(std::uint64_t bytes);
  double time_ms(Timing timing, const Device::Work& enqueue);
  std::optional<Violation> inspect(const Plan& timed);

  StagedCase& staged_;
  std::unique_ptr<GuardedBuffer> workspace_;
  std::list<Plan> plans_;
};

}  // namespace assay
