#include "runner/replay.hpp"

namespace assay {
namespace {

constexpr double restart_s = 0.2;
constexpr double overhead_s = 1e-3;

class ReplayEvaluator final : public Evaluator {
 public:
  ReplayEvaluator(Recording recording, DeviceFacts device, std::function<ClockReading()> clock)
      : recording_(std::move(recording)), device_(std::move(device)), clock_(std::move(clock)) {}

  std::string unavailable() const override { return ""; }
  DeviceFacts describe_device(bool /*with_ceilings*/) override { return device_; }
  ClockReading read_clock() override { return clock_ ? clock_() : ClockReading{}; }
  double now_s() const override { return now_s_; }
  void restart() override { now_s_ += restart_s; }
  void rehearse(const PlannedCase& /*planned*/, const SelectedVariant& /*variant*/) override {}

  bool supports(const PlannedCase& planned, const SelectedVariant& variant) override {
    return has_run(recording_(planned.result, variant.record.name).outcome);
  }

  Evaluation check(const PlannedCase& planned, const SelectedVariant& variant,
                   Effort /*effort*/) override {
    Evaluation found{recording_(planned.result, variant.record.name)};
    found.result.samples.clear();
    now_s_ += overhead_s;
    return found;
  }

  Evaluation sample(const PlannedCase& planned, const SelectedVariant& variant,
                    Timing /*timing*/) override {
    Evaluation found{recording_(planned.result, variant.record.name)};
    std::vector<Sample>& samples = found.result.samples;
    if (samples.empty()) return {{.reason = "no times were recorded"}};
    const Sample next =
        samples[taken_[{planned.result.key(), variant.record.name}]++ % samples.size()];
    samples = {next};
    found.cost_s = overhead_s + (next.prepare_ms + next.run_ms) / 1e3;
    now_s_ += found.cost_s;
    return found;
  }

 private:
  Recording recording_;
  DeviceFacts device_;
  std::function<ClockReading()> clock_;
  double now_s_ = 0;
  std::map<std::pair<std::string, std::string>, std::size_t> taken_;
};

}  // namespace

EvaluatorFactory replay(Recording recording, DeviceFacts device,
                        std::function<ClockReading()> clock) {
  return [recording = std::move(recording), device = std::move(device),
          clock = std::move(clock)](const Job& /*job*/) {
    return std::make_unique<ReplayEvaluator>(recording, device, clock);
  };
}

Recording recording_of(const Results& results) {
  const auto recorded = std::make_shared<std::map<std::string, CaseResult>>();
  for (const CaseResult& result : results.cases) recorded->emplace(result.key(), result);
  return [recorded](const CaseResult& pending, const std::string& variant) {
    const auto found = recorded->find(pending.key());
    const VariantResult* entry = found == recorded->end() ? nullptr : found->second.entry(variant);
    return entry != nullptr ? *entry : VariantResult{.reason = "it was not recorded"};
  };
}

}  // namespace assay
