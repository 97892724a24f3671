// The tuner on modelled times, with no clock, and the rules that it writes.
#include "analysis/tuning.hpp"
#include "report/emit.hpp"
#include "report/report.hpp"
#include "runner/plan/option_space.hpp"
#include "runner/replay.hpp"
#include "runner/runner.hpp"
#include "support/program.hpp"

#include <assay/random.hpp>

#include <cmath>

namespace assay::test {
namespace {

std::string tunable() { return tests_folder() + "/fixtures/scan/cpu_tunable.so"; }

struct ModelledTuning : InFolder {
  struct Point {
    double n;
    std::string type;
    double a, b;
    bool timed;
  };
  /// Returns the time in milliseconds, zero where the setting declines, or -1 where it is wrong.
  using Model = std::function<double(const Point&)>;

  Results run(const Model& model) {
    const Recording recording = [&](const CaseResult& pending, std::string variant) {
      std::ranges::replace(variant, ':', ' ');
      const Settings options = settings_of(variant.substr(variant.find(' ')));
      const auto number = [](const Value& value) { return magnitude_of(value).value(); };
      const double ms =
          model({number(pending.settings.at("n")), text_of(pending.settings.at("type")),
                 number(options.at("a")), number(options.at("b")), pending.timed});
      if (ms <= 0) return VariantResult{.outcome = ms == 0 ? Outcome::unsupported : Outcome::wrong};
      ++calls;
      const double scatter = 0.03 * (random.uniform(calls) + random.uniform(-calls) - 1);
      return VariantResult{.outcome = Outcome::passed,
                           .samples = {{.run_ms = ms * std::exp(scatter)}}};
    };
    request.evaluator = replay(recording, {.model = "a replay \\"});
    Observer silent;
    return Runner(installation(), silent).run(request).results;
  }

  /// A narrow, slanted valley whose floor is at a=17 b=6.
  static double valley(const Point& p) {
    return 10 * (1 + 0.04 * std::abs(p.a - 17) + 0.1 * std::abs(p.a + p.b - 23));
  }
  /// a=1 wins below n = 30,000, and above it a=2 wins for f64 and a=0 for the other types.
  static double regions(const Point& p) {
    return p.a == (p.n < 30'000 ? 1 : p.type == "f64" ? 2 : 0) ? 1 : 2;
  }
  static std::string named(int a, int b) {
    return concat("scan/cpu_tunable:a=", a, ":mode=1:b=", b);
  }

  Request request{.purpose = Purpose::tune,
                  .plugins = {tunable()},
                  .filters = {"scan/cpu_tunable:mode=1"},
                  .within = {"rows=1", "lengths=equal", "op=sum"},
                  .budget_s = 8};
  Random random{1, 0};
  std::int64_t calls = 0;
};

TEST_F(ModelledTuning, FindsTheBestOf625SettingsInATenthOfTheTimeOfASweep) {
  request.cases.settings = {"n=1e6"};
  request.budget_s = 0.1 * 625 * 6 * 0.02;  // Six rounds of a setting of average speed.
  for (request.cases.seed = 1; request.cases.seed <= 3; ++request.cases.seed) {
    const Results results = run(valley);
    EXPECT_EQ(tuning_of(results).value().best().name, named(17, 6));
    EXPECT_LT(results.searched_s.at("scan cpu"), request.budget_s);
  }
}

TEST_F(ModelledTuning, TheRuleFindsTheRegionsAndBothFormsOfItAgree) {
  request.filters = {"scan/cpu_tunable:mode=1:a=0,1,2:b=0"};
  const Results results = run(regions);
  const Tuning tuning = tuning_of(results).value();
  EXPECT_EQ(tuning.rule.nodes.size(), 5);
  EXPECT_LT(tuning.held_out.value().mean, 1.02);
  EXPECT_THAT(report_text(results, Format::table),
              testing::ContainsRegex("n >= [23]...., type is f64 +" + named(2, 0)));
  const Json json = Json::parse(rule_json_text(results, tuning));
  EXPECT_EQ(json["rule"]["if"]["trait"], "n");
  EXPECT_EQ(json["rule"]["then"]["use"], named(1, 0));
  EXPECT_FALSE(json["traits"].contains("values")) << "a call cannot see how its data is drawn";

  write("rule.hpp", rule_header(results, tuning, "2-way rule"));
  write("use.cpp", R"(#include "rule.hpp"
constexpr long long a_for(long long n, const char* type) {
  n2_way_rule::Call call{};
  call.n = n, call.type = type;
  return n2_way_rule::choose(call).a;
}
static_assert(a_for(999, "f64") == 1 && a_for(99999, "f64") == 2 && a_for(99999, "i32") == 0, "");
)");
  const Finished compiled =
      shell("c++ -std=c++14 -nostdinc -Wall -Wextra -Wconversion -Werror -fsyntax-only use.cpp");
  EXPECT_EQ(compiled.status, 0) << compiled.err << read("rule.hpp");
}

TEST_F(ModelledTuning, FindsARegionThatNoSingleTestGainsFrom) {
  request.filters = {"scan/cpu_tunable:mode=1:a=0,1:b=0"};
  const auto island = [](const Point& p) {
    return p.a == 0 ? 1.6 : p.type == "f64" && p.n > 1e4 && p.n < 1e5 ? 1 : 5;
  };
  const Tuning tuning = tuning_of(run(island)).value();
  EXPECT_EQ(tuning.rule.nodes.size(), 7);
  for (std::size_t c = 0; c < tuning.losses.size(); ++c)
    EXPECT_EQ(tuning.rule.loss_on(tuning.traits, tuning.losses, c), 0);
}

TEST(DispatchRule, EveryTestChangesSomeChoice) {
  // With seed 875, the greedy splits alone leave a needless one.
  for (std::uint64_t seed = 850; seed < 900; ++seed) {
    const Random random(seed, 0);
    Trait n;
    Losses losses;
    Subset cases;
    for (std::int64_t c = 0; c < 40; ++c) {
      n.values.emplace_back(c);
      cases.push_back(c);
      std::vector<double>& own = losses.emplace_back();
      for (int setting = 0; setting < 3; ++setting)
        own.push_back(random.uniform(c / 4 * 3 + setting));
    }
    const DispatchRule rule = fit_rule({n}, losses, cases, 0.03, false);
    for (std::size_t node = 0; node < rule.nodes.size(); ++node) {
      for (std::size_t side = 0; side < 2 && rule.nodes[node].yes != 0; ++side) {
        DispatchRule without = rule;
        without.nodes[node] = rule.nodes[rule.nodes[node].yes + side];
        const auto differs = [&](std::size_t c) {
          return without.choice({n}, c) != rule.choice({n}, c);
        };
        EXPECT_TRUE(std::ranges::any_of(cases, differs)) << "seed " << seed;
      }
    }
  }
}

TEST_F(ModelledTuning, NoiseGivesNoBranch) {
  request.filters = {"scan/cpu_tunable:mode=1:a=0,1,2,3:b=0"};
  request.budget_s = 4;
  EXPECT_EQ(tuning_of(run([](const Point&) { return 1; })).value().rule.nodes.size(), 1);
}

TEST_F(ModelledTuning, ADisturbedRoundDoesNotPutTheFastestOutOfARace) {
  request.filters = {"scan/cpu_tunable:a=0,1,2:mode=1:b=0"};
  // One call in seven takes 0.1 ms longer, which is ten times the whole.
  const Results results =
      run([&](const Point& p) { return 0.01 + (calls % 7 == 0 ? 0.1 : 0) + 0.001 * p.a; });
  int raced = 0;
  for (const CaseResult& result : results.cases) {
    if (!result.confirming) continue;
    EXPECT_EQ(result.entry(named(0, 0))->samples.size(), 5) << result.label;
    ++raced;
  }
  EXPECT_GT(raced, 100);
}

TEST_F(ModelledTuning, ANarrowSettingGetsOnlyARegionThatItTakes) {
  request.filters = {"scan/cpu_tunable:mode=1:a=0,1:b=0"};
  request.budget_s = 2;
  const Results results = run([](const Point& p) {
    return p.a == 0 ? 2 : p.type == "i32" ? 1 : 0;
  });
  const Tuning tuning = tuning_of(results).value();
  EXPECT_EQ(tuning.best().name, named(0, 0));
  EXPECT_EQ(tuning.rule.nodes.at(0).test.word, "i32");
}

TEST_F(ModelledTuning, ASettingThatFailsOnlyTheCheckerIsNotRecommended) {
  request.cases.settings = {"n=1e6"};
  const Results results =
      run([](const Point& p) { return p.a == 17 && !p.timed && p.n == 1 ? -1 : valley(p); });
  const std::string best = tuning_of(results).value().best().name;
  EXPECT_THAT(best, testing::AnyOf(named(16, 7), named(18, 5)));
  EXPECT_GT(
      std::ranges::count_if(
          results.cases, [&](const CaseResult& c) { return !c.timed && c.entry(best) != nullptr; }),
      500);
  EXPECT_THAT(report_text(results, Format::table), HasSubstr("Settings that were skipped"));
}

TEST_F(ModelledTuning, ManyFastWrongSettingsDoNotHideTheBestRightOne) {
  request.cases.settings = {"n=1e6"};
  const Results results = run([](const Point& p) {
    return p.b < 20 ? valley(p) : p.timed ? 1 : -1;
  });
  EXPECT_EQ(tuning_of(results).value().best().name, named(17, 6));
}

TEST_F(ModelledTuning, AResumedRunKeepsItsCasesAndTheReportComesFromTheFile) {
  request.filters = {"scan/cpu_tunable:mode=1:a=0,1,2"};
  request.budget_s = 2;
  request.results_file = path("r.json");
  const Results first = run(regions);
  request.resume = true;
  request.budget_s = 4;
  const Results resumed = run(regions);
  const Tuning before = tuning_of(first).value();
  const Tuning after = tuning_of(resumed).value();
  ASSERT_GT(after.cases.size(), 2 * before.cases.size());
  EXPECT_EQ(after.cases[0]->entries[0].samples, before.cases[0]->entries[0].samples);
  EXPECT_EQ(assay("report r.json --emit rule.json").out, report_text(resumed, Format::table));
  EXPECT_EQ(read("rule.json"), rule_json_text(resumed, after));
}

TEST(OptionSpace, WideRangesKeepRoundNumbersNearTheirDefaults) {
  const OptionInfo wide{.name = "wide", .preset = 1000, .least = 0, .most = std::int64_t{1} << 40};
  const OptionInfo listed{.name = "listed", .preset = 3, .choices = {3, 5, 7}};
  const Sweep sweep = option_space({wide, wide, wide, wide, listed});
  EXPECT_THAT(sweep[0].values, testing::ElementsAre("256", "512", "1000", "1024", "2048"));
  EXPECT_THAT(sweep[4].values, testing::ElementsAre("3", "5", "7"));
  EXPECT_EQ(option_space({{.name = "short", .least = -2, .most = 97}})[0].values.size(), 100);
}

struct TuneCommand : InFolder {
  Finished tune(const std::string& modes, const std::string& flags = "") const {
    return assay(concat("tune scan/cpu_tunable:a=0:b=0", modes, " --plugin ", tunable(),
                        " --set n=1000 --set type=i32 --within n=1..99 --cache warm --budget 1 ",
                        flags));
  }
};

TEST_F(TuneCommand, SkipsTheSettingsThatFailAndCanBeRepeated) {
  for (int repeat = 0; repeat < 2; ++repeat) {
    const Finished run = tune(":mode=1,2,3,4", "--emit rule.json");
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, testing::StartsWith("BEST scan/cpu_tunable:a=0:mode=1:b=0\n"));
    EXPECT_THAT(run.out, HasSubstr("    assay check scan/cpu_tunable:a=0:mode=2:b=0 --plugin"));
    EXPECT_THAT(run.out, HasSubstr("    assay check scan/cpu_tunable:a=0:mode=3:b=0 --plugin"));
    EXPECT_EQ(Json::parse(read("rule.json"))["best"], "scan/cpu_tunable:a=0:mode=1:b=0");
  }
  const std::string rule = read("rule.json");
  EXPECT_EQ(tune(":mode=2", "--emit rule.json").status, 1);
  EXPECT_EQ(tune(":mode=4", "--emit rule.json").status, 3);
  EXPECT_EQ(read("rule.json"), rule);
}

TEST_F(TuneCommand, BadUsageIsRefusedBeforeAnythingRuns) {
  write("mine.hpp", "// My own header.\n");
  EXPECT_THAT(tune(":mode=7").err, HasSubstr("mode=7: needs one of 0, 1, 2, 3, 4"));
  expect_refusals("tune ", {{"", "needs a variant or an operation"},
                            {"scan reduce", "takes one operation"},
                            {"scan --emit rule.txt", "ends in .json, or in .hpp"},
                            {"scan --emit mine.hpp", "is not a rule that Assay wrote"},
                            {"scan --budget 0", "no time for tuning"}});
}

using Auto = InFolder;

TEST_F(Auto, IsTheOneTunedVariantOfEachOperationAndDevice) {
  for (const Json& variant : Json::parse(assay("list --format json").out)) {
    const std::string name = variant["variant"];
    EXPECT_EQ(variant["properties"].get<std::string>().starts_with("tuned"),
              name.ends_with("/auto") || name.ends_with("/cpu_auto"))
        << name;
  }
}

TEST_F(Auto, IsARivalOnlyIfItIsNamed) {
  const auto raced = [&](const std::string& rivals) {
    assay(
        "decide scan/cpu_serial --set n=99 --within n=1 --budget 0 --cache warm --rounds 6 "
        "--results r.json" +
        rivals);
    std::vector<std::string> names;
    for (const VariantRecord& variant : results().variants) names.push_back(variant.name);
    return names;
  };
  EXPECT_THAT(raced(""), testing::UnorderedElementsAre("scan/cpu_serial", "scan/cpu_blocked"));
  EXPECT_THAT(raced(" --against scan/cpu_auto"), testing::Contains("scan/cpu_auto"));
}

}  // namespace
}  // namespace assay::test
