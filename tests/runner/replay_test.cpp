// Takes known times through the runner to a verdict, with no clock.
#include "runner/replay.hpp"

#include "analysis/verdict.hpp"
#include "runner/runner.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

/// Returns a variant's time in milliseconds for a size, or zero if it is wrong there.
using CostModel = std::function<double(const std::string& variant, std::int64_t n)>;

Recording modelled(const CostModel& model) {
  return [model](const CaseResult& pending, const std::string& variant) {
    const double ms = model(variant, std::get<std::int64_t>(pending.settings.at("n")));
    if (ms == 0)
      return VariantResult{
          .outcome = Outcome::wrong, .reason = "by the model", .detector = "judge"};
    return VariantResult{.outcome = Outcome::passed,
                         .samples = {{.run_ms = ms}, {.run_ms = 1.001 * ms}}};
  };
}

Results decide_on(const Recording& recording) {
  Observer silent;
  return Runner(installation(), silent)
      .run({.purpose = Purpose::decide,
            .filters = {"scan/cpu_blocked"},
            .against = {"scan/cpu_serial"},
            .cases = {.settings = {"n=1000,1e6"}},
            .budget_s = 0,
            .evaluator = replay(recording)})
      .results;
}

Decision decision_on(const CostModel& model) {
  return decide(decide_on(modelled(model))).at(0).decision;
}

bool is_subject(const std::string& variant) { return variant == "scan/cpu_blocked"; }

TEST(Replay, KnownTimesGiveKnownVerdicts) {
  EXPECT_EQ(decision_on([](auto& variant, auto) { return is_subject(variant) ? 2 : 1; }),
            Decision::drop);
  EXPECT_EQ(decision_on([](auto& variant, auto n) {
              return is_subject(variant) ? 2 : n > 1000 ? 2.2 : 1;
            }),
            Decision::keep);
  EXPECT_EQ(
      decision_on([](auto& variant, auto n) { return is_subject(variant) && n > 1000 ? 0 : 1; }),
      Decision::broken);
}

TEST(Replay, AFailureIsShrunkThroughTheSameEvaluator) {
  const Results results = decide_on(
      modelled([](auto& variant, auto n) { return is_subject(variant) && n >= 64 ? 0 : 1; }));
  std::vector<std::int64_t> sizes;
  for (const CaseResult& result : results.cases) {
    const std::string& label = result.entry("scan/cpu_blocked")->shrunk_label;
    if (!label.empty()) sizes.push_back(std::get<std::int64_t>(settings_of(label).at("n")));
  }
  EXPECT_THAT(sizes, testing::ElementsAre(64, 64, 64));
}

TEST(Replay, ARecordedRunGivesTheSameSamplesAgain) {
  const Results first = decide_on(modelled([](auto& variant, auto n) {
    return (is_subject(variant) ? 2e-3 : 3e-3) * static_cast<double>(n + 1);
  }));
  const Results again = decide_on(recording_of(first));
  const auto samples = [](const Results& results) {
    return results.cases.back().entry("scan/cpu_serial")->samples;
  };
  EXPECT_GE(samples(first).size(), 6);
  EXPECT_EQ(samples(again).size(), samples(first).size());
  EXPECT_NEAR(samples(again).at(0).run_ms, 3000, 3.1);
  EXPECT_EQ(decide(again).at(0).decision, Decision::keep);
}

TEST(Runner, PrintsNothingAndThrowsForBadInput) {
  struct : Observer {
    void message(const std::string& text) override { said += text; }
    std::string said;
  } observer;
  const Runner runner(installation(), observer);
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const RunOutput output =
      runner.run({.plugin_path = {tests_folder() + "/fixtures/libunresolved.so"},
                  .filters = {"reduce/cpu_serial"},
                  .cases = {.settings = {"n=10"}}});
  const std::string error = refusal([&] { runner.run({.filters = {"reduce/missing"}}); });
  EXPECT_EQ(testing::internal::GetCapturedStderr() + testing::internal::GetCapturedStdout(), "");
  EXPECT_EQ(output.results.cases.at(0).entries.at(0).outcome, Outcome::passed);
  EXPECT_TRUE(output.plugin_errors);
  EXPECT_THAT(observer.said, HasSubstr("libunresolved.so"));
  EXPECT_THAT(error, HasSubstr("reduce/missing"));
}

using DeviceFilter = InFolder;

TEST_F(DeviceFilter, SelectsByDeviceAndNotByName) {
  const Finished listed = with_fixtures("list compact --device cpu --format csv");
  EXPECT_THAT(listed.out, testing::AllOf(HasSubstr("compact/plain_c"), Not(HasSubstr(",cuda,"))));
  expect_refusals("check --device cuda ",
                  {{"reduce/cpu_serial", "runs on cpu, and --device is cuda"},
                   {"'reduce/cpu_*'", "none of the selected variants runs on cuda"}});
}

}  // namespace
}  // namespace assay::test
