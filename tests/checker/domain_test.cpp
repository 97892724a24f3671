#include "model/domain.hpp"

#include "base/text.hpp"
#include "fixtures/faults.hpp"
#include "model/results_file.hpp"
#include "runner/plan/large_coverage.hpp"
#include "support/program.hpp"

#include <set>

namespace assay::test {
namespace {

const OperationInfo toy{
    .name = "toy",
    .parameters = {{"n", ASSAY_INTEGER, "", {}, "1..2^30"},
                   {"width", ASSAY_INTEGER, "", {}, "2..16"},
                   {"grid", ASSAY_TEXT, "", {}, "2*width..2^30,2*width..2^30x2*width..2^30"},
                   {"index", ASSAY_TEXT, "", {}, "default,1..n:1..n"},
                   {"tol", ASSAY_REAL, "", {}, "1e-9..0.1"},
                   {"type", ASSAY_TEXT, "", {"a", "b", "c"}}}};

std::int64_t whole(const Settings& settings, const char* name) {
  return std::get<std::int64_t>(settings.at(name));
}

TEST(Domain, DrawsKeepToTheirRangesAndReachAwkwardSizes) {
  const Domain domain(toy, {});
  std::set<std::int64_t> sizes;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    const Settings drawn = domain.draw({seed, static_cast<int>(seed % 20)});
    sizes.insert(whole(drawn, "n"));
    ASSERT_THAT(std::get<double>(drawn.at("tol")),
                testing::AllOf(testing::Ge(1e-9), testing::Le(0.1)));
    for (const std::string& extent : split(text_of(drawn.at("grid")), 'x'))
      ASSERT_GE(std::stoll(extent), 2 * whole(drawn, "width"));
    if (!drawn.contains("index")) continue;
    const auto ends = split(text_of(drawn.at("index")), ':');
    ASSERT_TRUE(std::ranges::is_sorted(
        std::vector<long long>{1, std::stoll(ends[0]), std::stoll(ends[1]), whole(drawn, "n")}));
  }
  EXPECT_EQ(*sizes.begin(), 1);
  EXPECT_THAT(sizes, testing::IsSupersetOf({2, 3, 31, 32, 33, 96, 100, 255, 256, 257, 1024}));
}

TEST(Domain, ConsecutiveCombinationsCoverTheProduct) {
  const Domain domain(toy, {});
  std::set<std::string> seen;
  for (std::uint64_t i = 0; i < 12; ++i) {
    const Settings drawn = domain.draw({.seed = i, .bits = 8, .combination = 77 + i});
    seen.insert(concat(text_of(drawn.at("type")), drawn.contains("index"),
                       contains(text_of(drawn.at("grid")), 'x')));
  }
  EXPECT_EQ(seen.size(), 12);
}

TEST(Domain, ASizeGoesJustPastALimit) {
  const Settings drawn = Domain(toy, {}).draw({.seed = 5, .bits = 16, .past_limit = 0});
  EXPECT_THAT(whole(drawn, "n"), testing::AllOf(testing::Gt(65536), testing::Lt(80000)));
}

TEST(Domain, ARangeThatEndsAtALimitIsDrawnAtItsEnd) {
  const Domain domain({.name = "toy", .parameters = {{"n", ASSAY_INTEGER, "", {}, "1..2^16"}}}, {});
  for (std::uint64_t seed = 0; seed < 20; ++seed)
    EXPECT_EQ(whole(domain.draw({.seed = seed, .bits = 16, .past_limit = 0}), "n"), 65536);
}

TEST(Domain, NarrowPairsReachTheFarEndOfALongAxisWhateverTheParent) {
  const Domain domain(toy, {});
  const Settings parent{{"n", std::int64_t{1}}, {"index", std::string("1:1")}};
  int far_and_narrow = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Settings drawn = domain.draw(
        {.seed = seed, .bits = 16, .past_limit = 0, .parent = &parent, .parent_percent = 100});
    if (!drawn.contains("index")) continue;
    const auto ends = split(text_of(drawn.at("index")), ':');
    if (std::stoll(ends[0]) > 65536 && std::stoll(ends[1]) < std::stoll(ends[0]) + 4)
      ++far_and_narrow;
  }
  EXPECT_GE(far_and_narrow, 5);
}

TEST(Domain, EitherSizeIsOftenALargeMultipleOfTheOther) {
  const Domain domain({.name = "toy",
                       .parameters = {{"rows", ASSAY_INTEGER, "", {}, "1..2^30"},
                                      {"cols", ASSAY_INTEGER, "", {}, "1..2^30"}}},
                      {});
  const auto divides = [](std::int64_t small, std::int64_t large) {
    return small > 30 && small % 2 == 1 && large > 8 * small && large % small == 0;
  };
  int tall = 0;
  int wide = 0;
  for (std::uint64_t seed = 0; seed < 4000; ++seed) {
    const Settings drawn = domain.draw({seed, 20});
    tall += divides(whole(drawn, "cols"), whole(drawn, "rows")) ? 1 : 0;
    wide += divides(whole(drawn, "rows"), whole(drawn, "cols")) ? 1 : 0;
  }
  EXPECT_GE(std::min(tall, wide), 8) << tall << " and " << wide;
}

TEST(Domain, RealsReachZeroTheSizesAndTheNeighboursOfListedValues) {
  const OperationInfo operation{.name = "toy",
                                .parameters = {{"n", ASSAY_INTEGER, "", {}, "1001..2000"},
                                               {"x", ASSAY_REAL, "", {}, "2.5,-1e4..1e4"}}};
  for (const bool timed : {false, true}) {
    std::set<std::string> kinds;
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
      const Settings drawn = Domain(operation, {}, timed).draw({seed, 11});
      const double x = std::get<double>(drawn.at("x"));
      if (x == 0) kinds.insert("zero");
      if (x == static_cast<double>(whole(drawn, "n"))) kinds.insert("size");
      if (x != 2.5 && std::abs(x - 2.5) < 1e-4) kinds.insert("neighbour");
    }
    EXPECT_EQ(kinds.size(), timed ? 0 : 3);
  }
}

TEST(LargeCoverage, ACaseGainsForTheValuesThatAreNewAtItsSize) {
  const auto drawn = [](std::int64_t n, const char* type) {
    return CaseResult{.settings = {{"n", n}, {"type", std::string(type)}}};
  };
  LargeCoverage coverage;
  EXPECT_EQ(coverage.gain(toy, drawn(1 << 15, "a")), 0);
  coverage.add(toy, drawn(2'000'000, "a"));
  EXPECT_EQ(coverage.gain(toy, drawn(1'900'000, "a")), 0);
  EXPECT_GT(coverage.gain(toy, drawn(1'900'000, "b")), 0);
  EXPECT_GT(coverage.gain(toy, drawn(3'000'000, "a")), 0);
}

struct Drawing : InFolder {
  std::vector<std::string> labels(const std::string& arguments) const {
    const Finished run = assay("check --results r.json " + arguments);
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    std::vector<std::string> found;
    for (const CaseResult& result : results().cases) found.push_back(result.label);
    return found;
  }

  /// This domain has 160 cases, all tiny.
  const std::string tiny =
      "transpose/cpu_cycles --within rows=1..10 --within cols=1..8 --within type=f32 --within "
      "values=any ";
};

TEST_F(Drawing, ASeedGivesTheSameCasesAndAllLieWithin) {
  const auto first = labels(tiny + "--seed 3");
  EXPECT_GT(first.size(), 150);
  EXPECT_THAT(first,
              testing::Each(testing::MatchesRegex("rows=([1-9]|10) cols=[1-8] type=f32 .*")));
  EXPECT_EQ(labels(tiny + "--seed 3"), first);
  EXPECT_NE(labels(tiny + "--seed 4"), first);
  EXPECT_THAT(assay("report r.json --format markdown").out,
              HasSubstr("The largest had 80 elements"));
}

TEST_F(Drawing, ShardsAndAResumedRunHaveTheCasesOfAWholeOne) {
  const auto all = labels(tiny);
  Results cut = results();
  cut.complete = false;
  cut.cases.resize(50);
  write_results(path("r.json"), cut);
  EXPECT_EQ(labels(tiny + "--resume"), all);

  for (const int shard : {1, 2})
    assay(concat("check ", tiny, "--shard ", shard, "/2 --results s", shard, ".json"));
  ASSERT_EQ(assay("merge s1.json s2.json --results merged.json").status, 0);
  const Results merged = read_results(path("merged.json"));
  EXPECT_TRUE(std::ranges::equal(merged.cases, all, {}, &CaseResult::label));
}

struct Compiling : Drawing {
  const std::string cases =
      concat("transpose/cpu_compiles --plugin '", tests_folder(),
             "/fixtures/transpose/cpu_compiles.so' --within rows=1..40 --within cols=1..4 --within "
             "type=f32 --within values=any --within layout=row --within batch=1");
};

TEST_F(Compiling, SpareWorkersFillTheCacheAndTheCasesStayTheSame) {
  const auto cold = labels(cases);
  EXPECT_TRUE(std::ranges::any_of(words(read("compilers")), [&](const std::string& process) {
    return !std::filesystem::exists(path("ran" + process));
  }));
  EXPECT_GT(cold.size(), 100);
  EXPECT_EQ(labels(cases), cold);
}

TEST_F(Compiling, APlanThatCrashesASpareWorkerStillFailsItsCheck) {
  write("crash", "");
  const Finished run = assay("check " + cases);
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr("crashed"), HasSubstr("rows=7 cols=3")));
}

TEST_F(Drawing, ACostlyOperatorReachesTheSizesOfTheCheapOnes) {
  labels(
      "scan/cpu_serial --within op=sum,affine --within rows=1 --within lengths=equal --within "
      "source=buffer --within type=i32 --within values=uniform --within initial=default");
  double largest = 0;
  for (const CaseResult& result : results().cases) {
    if (text_of(result.settings.at("op")) == "affine")
      largest = std::max(largest, result.work.items);
  }
  EXPECT_GT(largest, 1 << 22);
}

TEST_F(Drawing, BadRangesAreRefused) {
  expect_refusals("check reduce/cpu_serial --within ", {{"m=1..2", "parameter"},
                                                        {"n", "needs KEY=LOW..HIGH"},
                                                        {"n=9..2", "lower end must come first"},
                                                        {"n=1..x", "'x' is not a whole number"},
                                                        {"type=f33", "f32"},
                                                        {"components=7,8", "needs 1 to 4"},
                                                        {"n=1..9 --set rows=2", "none are drawn"}});
}

TEST_F(Drawing, EveryOperationListsItsDomainAndPassesOnIt) {
  for (const auto& folder : std::filesystem::directory_iterator(installation().starters())) {
    const std::string operation = folder.path().filename();
    EXPECT_THAT(assay("list --device cpu " + operation).out, HasSubstr("--within"));
    std::string ours;
    for (const std::string& row :
         split(assay("list --format csv --device cpu " + operation).out, '\n')) {
      if (row.find(",cpu,no,") != std::string::npos) ours += split(row, ',')[0] + " ";
    }
    EXPECT_FALSE(labels(ours + "--within type=f32,f64 --budget 1 --seed 2").empty());
  }
}

TEST_F(Drawing, DecideChecksAnUnchangedRivalOnce) {
  const std::string decide =
      "decide compact/faulty --against compact/plain_c --rounds 6 --cache warm --results r.json "
      "--seed ";
  const auto rival_was_checked = [&](const char* seed) {
    with_fixtures(decide + seed);
    EXPECT_NE(results().cases.at(0).entry("compact/faulty"), nullptr);
    EXPECT_NE(results().cases.back().entry("compact/plain_c"), nullptr);
    return results().cases.at(0).entry("compact/plain_c") != nullptr;
  };
  EXPECT_TRUE(rival_was_checked("1"));
  EXPECT_FALSE(rival_was_checked("1"));
  EXPECT_THAT(assay("report r.json").out, HasSubstr("Not checked again"));
  EXPECT_TRUE(rival_was_checked("2"));
}

TEST_F(Drawing, NoTwoTimedRoundsHaveTheSameInput) {
  with_fixtures(concat("bench compact/faulty:fault=", logs_its_input, " --set n=100 --rounds 20"));
  const auto inputs = words(read("inputs"));
  ASSERT_GT(inputs.size(), 20);
  for (auto timed = inputs.end() - 20; timed != inputs.end(); ++timed)
    EXPECT_EQ(std::ranges::count(inputs, *timed), 1);
}

TEST_F(Drawing, ABoundThatWouldPassZerosIsNamed) {
  const std::string check = "check reduce/cpu_serial --format markdown --set n=1e4 --set values=";
  EXPECT_THAT(assay(check + "cancelling").out, HasSubstr("an output of zeros would pass"));
  EXPECT_THAT(assay(check + "whole").out, Not(HasSubstr("zeros")));
}

}  // namespace
}  // namespace assay::test
