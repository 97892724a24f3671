// Races and searches on modelled times, with no clock.
#include "analysis/verdict.hpp"
#include "model/results_file.hpp"
#include "report/report.hpp"
#include "report/verdicts.hpp"
#include "runner/replay.hpp"
#include "runner/runner.hpp"
#include "support/program.hpp"

#include <assay/random.hpp>

#include <cmath>
#include <set>
#include <utility>

namespace assay::test {
namespace {

/// `scan/cpu_blocked` against `scan/cpu_serial`, which takes 1 ms.
struct Searching : InFolder {
  /// Returns the subject's time in milliseconds, or zero where it declines.
  using Model = std::function<double(double n, const std::string& type)>;

  Results run(const Model& model) {
    const Recording recording = [&](const CaseResult& pending, const std::string& variant) {
      const auto n = static_cast<double>(std::get<std::int64_t>(pending.settings.at("n")));
      const std::string type = text_of(pending.settings.at("type"));
      const double ms = (variant == "scan/cpu_blocked" ? model : rival)(n, type);
      if (ms == 0) return VariantResult{.outcome = Outcome::unsupported};
      ++calls;
      const double scatter = noise * (random.uniform(calls) + random.uniform(-calls) - 1);
      return VariantResult{.outcome = Outcome::passed,
                           .samples = {{.run_ms = ms * std::exp(scatter)}}};
    };
    request.evaluator = replay(recording, {.model = "a replay"}, clock);
    Observer silent;
    return Runner(installation(), silent).run(request).results;
  }

  static std::string said(const Results& results) {
    return answer_of(results, decide(results).at(0)).text();
  }

  Request request{.purpose = Purpose::decide,
                  .filters = {"scan/cpu_blocked"},
                  .against = {"scan/cpu_serial"},
                  .within = {"op=sum"},
                  .budget_s = 12,
                  .ignored = {"deterministic"}};
  Model rival = [](double /*n*/, const std::string& /*type*/) { return 1.0; };
  double noise = 0.02;
  std::function<ClockReading()> clock;
  Random random{1, 0};
  std::int64_t calls = 0;
};

TEST_F(Searching, FindsANicheAndSaysWhereItLies) {
  const Results results =
      run([](double n, auto& type) { return n < 1e4 && type == "f64" ? 0.5 : 2; });
  const Verdict verdict = decide(results).at(0);
  EXPECT_TRUE(verdict.best_case()->result->confirming);
  EXPECT_THAT(said(results),
              testing::ContainsRegex(
                  "^KEEP scan/cpu_blocked: fastest on about [0-9.]+% of the domain, mostly where "
                  ".*type=f64.* Best case: (1.9|2.0).x faster .* Removing it costs"));
  EXPECT_THAT(verdict.survey.value().region, HasSubstr("n < "));
  EXPECT_LT(results.searched_s.at("scan cpu"), 8) << "it stops once the answer is known";
  EXPECT_THAT(report_text(results, Format::html),
              testing::ContainsRegex("<th>type f64</th>.*class=.v[01].>cpu_blocked"));
}

TEST_F(Searching, ClimbsToANicheThatNoDrawHits) {
  const Results results =
      run([](double n, auto&) { return 0.8 + 3 * std::abs(std::log(n / 33333)); });
  const Verdict verdict = decide(results).at(0);
  EXPECT_EQ(verdict.decision, Decision::keep);
  EXPECT_NEAR(verdict.best_case()->result->work.items, 33333, 1500);
}

TEST_F(Searching, DropsANoisyCopyWithABoundAndNamesTheTie) {
  noise = 0.12;
  const Results results = run(rival);
  EXPECT_THAT(
      said(results),
      testing::ContainsRegex(
          "^DROP .* Any niche is under [0-4][.0-9]*% of the domain.* It ties with cpu_serial"));
  EXPECT_LT(results.searched_s.at("scan cpu"), 13);
}

TEST_F(Searching, AWinUnderTheMarginIsNone) {
  request.budget_s = 4;
  const Model slightly_faster = [](double, auto&) { return 0.94; };
  EXPECT_THAT(said(run(slightly_faster)), testing::StartsWith("DROP"));
  request.margin = 0.02;
  request.budget_s = 8;
  EXPECT_THAT(said(run(slightly_faster)), testing::StartsWith("KEEP"));
}

TEST_F(Searching, TooFewDrawsGiveNoDropUntilTheSearchIsResumed) {
  const Model slower = [](double, auto&) { return 2; };
  request.budget_s = 1;
  request.results_file = path("r.json");
  const Results first = run(slower);
  EXPECT_THAT(said(first), testing::StartsWith("UNDECIDED scan/cpu_blocked: no win is confirmed"));
  request.resume = true;
  EXPECT_EQ(run(slower).cases.size(), first.cases.size()) << "its budget is spent";
  request.budget_s = 4;
  const Results resumed = run(slower);
  EXPECT_THAT(said(resumed), testing::StartsWith("DROP"));
  EXPECT_EQ(resumed.cases.at(first.cases.size() - 1).entries[0].samples,
            first.cases.back().entries[0].samples);
  EXPECT_EQ(assay("report r.json").out, report_text(resumed, Format::table));
}

TEST_F(Searching, ShardsDrawDifferentCasesThatAddUpToAVerdict) {
  request.budget_s = 1.5;
  request.shards = 3;
  int draws = 0;
  for (request.shard = 1; request.shard <= 3; ++request.shard) {
    request.results_file = path(concat("s", request.shard, ".json"));
    const Survey own = decide(run([](double, auto&) { return 2; })).at(0).survey.value();
    EXPECT_GT(own.niche_bound, max_niche);
    draws += own.draws;
  }
  ASSERT_EQ(assay("merge s?.json --results r.json").status, 0);
  EXPECT_THAT(said(results()),
              HasSubstr(concat("DROP scan/cpu_blocked: cpu_serial was as good on all ", draws)));
  std::set<std::string> keys;
  for (const CaseResult& result : results().cases) {
    if (result.timed) keys.insert(result.key());
  }
  EXPECT_GT(keys.size(), 0.9 * draws);
}

TEST_F(Searching, ANarrowSubjectIsSearchedWithinWhatItSupports) {
  request.budget_s = 4;
  EXPECT_THAT(said(run([](double, auto& type) { return type == "i64" ? 2 : 0; })),
              testing::ContainsRegex("^DROP.*% of the inputs that it supports"));
}

TEST_F(Searching, AnInputOutsideTheTimedDomainKeepsItsLoneSupporter) {
  request.budget_s = 4;
  rival = [](double n, auto&) { return n < 100 ? 0 : 1; };
  EXPECT_THAT(said(run([](double, auto&) { return 2; })),
              testing::StartsWith(
                  "KEEP scan/cpu_blocked, for the inputs that it alone takes: no rival takes"));
}

struct Racing : Searching {
  Racing() {
    request.cases.settings = {"n=1000"};
    request.budget_s = 60;
    request.within = {"n=0..9",       "op=sum",          "type=f32",
                      "values=whole", "initial=default", "source=buffer"};
  }
  static const CaseResult& raced(const Results& results) {
    return *std::ranges::find(results.cases, true, &CaseResult::timed);
  }
  static std::size_t rounds(const Results& results) {
    return raced(results).entries.at(0).samples.size();
  }

  const Model a_tenth_faster = [](double, auto&) { return 1 / 1.1; };
};

TEST_F(Racing, GoesOnOnlyAsLongAsTheNoiseNeeds) {
  EXPECT_EQ(rounds(run(a_tenth_faster)), 12);
  noise = 0.3;
  const Results noisy = run(a_tenth_faster);
  EXPECT_THAT(said(noisy), testing::StartsWith("KEEP"));
  EXPECT_GT(rounds(noisy), 24);
  const Sample& last = raced(noisy).entries.at(0).samples.back();
  EXPECT_EQ(last.worker, last.round / 6);
}

TEST_F(Racing, StopsAtTheBudgetOrAtAFixedCount) {
  noise = 3;
  request.budget_s = 2;
  EXPECT_THAT(said(run(a_tenth_faster)), testing::StartsWith("UNDECIDED"));
  request.rounds = 50;
  EXPECT_EQ(rounds(run(a_tenth_faster)), 50);
}

TEST_F(Racing, AThrottledRoundIsTakenAgain) {
  int readings = 0;
  bool is_hot = false;
  clock = [&] {
    return std::exchange(is_hot, ++readings % 3 == 0) ? ClockReading{900, true}
                                                      : ClockReading{1980};
  };
  const Results results = run([&](double, auto&) { return is_hot ? 5 : 0.5; });
  EXPECT_EQ(rounds(results), 12);
  for (const Sample& sample : raced(results).entries.at(0).samples) EXPECT_LT(sample.run_ms, 1);
  EXPECT_THAT(report_text(results, Format::table),
              testing::AllOf(HasSubstr("throttled in 5 rounds, which are not counted"),
                             HasSubstr("900 to 1980 MHz")));
}

TEST_F(Racing, ConstantThrottlingGivesTimesButNoVerdict) {
  clock = [] { return ClockReading{900, true}; };
  request.budget_s = 2;
  EXPECT_THAT(said(run(a_tenth_faster)),
              testing::ContainsRegex("^UNDECIDED.*the GPU was throttled"));
  request.purpose = Purpose::bench;
  request.within = {};
  const Results timed = run(a_tenth_faster);
  EXPECT_GE(rounds(timed), 6);
  EXPECT_TRUE(raced(timed).timed_while_throttled);
}

TEST_F(Racing, TheDefaultSettingInASweepIsNotItsOwnRival) {
  ASSERT_EQ(
      with_fixtures("decide compact/faulty:fault=0,12 --rounds 8 --cache warm --results r.json")
          .status,
      0);
  EXPECT_THAT(names_of(results().variants),
              testing::UnorderedElementsAre("compact/faulty:fault=0", "compact/faulty:fault=12",
                                            "compact/plain_c"));
}

}  // namespace
}  // namespace assay::test
