#include "runner/replay.hpp"

namespace assay {
namespace {

class ReplayEvaluator final : public Evaluator {
 public:
  ReplayEvaluator(Recording recording, DeviceFacts device)
      : recording_(std::move(recording)), device_(std::move(device)) {}

  std::string unavailable() const override { return ""; }
  DeviceFacts describe_device(bool /*with_ceilings*/) override { return device_; }
  void restart() override {}

  bool supports(const PlannedCase& planned, const SelectedVariant& variant) override {
    return has_run(recording_(planned.result, variant.record.name).outcome);
  }

  Evaluation check(const PlannedCase& planned, const SelectedVariant& variant,
                   Effort /*effort*/) override {
    Evaluation found{recording_(planned.result, variant.record.name)};
    found.result.samples.clear();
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
    found.cost_s = (next.prepare_ms + next.run_ms) / 1e3;
    return found;
  }

 private:
  Recording recording_;
  DeviceFacts device_;
  std::map<std::pair<std::string, std::string>, std::size_t> taken_;
};

}  // namespace

EvaluatorFactory replay(Recording recording, DeviceFacts device) {
  return [recording = std::move(recording), device = std::move(device)](const Job& /*job*/) {
    return std::make_unique<ReplayEvaluator>(recording, device);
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
