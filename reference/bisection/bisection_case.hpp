// The bisection operation on host memory.
#pragma once

#include "judge.hpp"

namespace bisection_reference {

class BisectionCase {
 public:
  static assay::Operation about();

  BisectionCase(const assay::Problem& given, assay::Seeds seeds) : settings_(given, seeds.run) {}

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const;
  void fill(const assay_buffer& buffer) const;
  void expect(const assay::Problem& /*problem*/) { batch_ = scaled_batch(settings_); }
  assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const {
    return judge_values(settings_, batch_, *make_host_counter(batch_), problem, accuracy);
  }

  const Settings& settings() const { return settings_; }
  const ScaledBatch& batch() const { return batch_; }

 private:
  Settings settings_;
  ScaledBatch batch_{};
};

}  // namespace bisection_reference
