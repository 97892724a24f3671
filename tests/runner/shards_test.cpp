#include "analysis/shards.hpp"
#include "model/results_file.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

struct Sharding : InFolder {
  void run_shards(const std::string& command, int count) const {
    for (int i = 1; i <= count; ++i) {
      const Finished run =
          with_fixtures(concat(command, " --shard ", i, "/", count, " --results s", i, ".json"));
      ASSERT_EQ(run.status, 0) << run.err;
      EXPECT_THAT(run.out,
                  HasSubstr(concat("only shard ", i, " of ", count, ", so it has no verdict")));
    }
  }

  std::string outline() const {
    std::string text;
    for (const CaseResult& result : results().cases) {
      text += result.label;
      for (const VariantResult& entry : result.entries)
        text += concat(" ", entry.variant, " ", entry.samples.size());
    }
    return text;
  }

  const std::string race =
      "decide compact/faulty:fault=18 --against compact/plain_c --set n=5,6,7,8 --rounds 1 --cache "
      "warm";
};

TEST_F(Sharding, MergedShardsAreTheWholeRunWithAsManyRounds) {
  ASSERT_EQ(with_fixtures(race + " --results r.json").status, 0);
  const std::string whole = outline();
  run_shards(race, 8);  // One has no case, and three have no timed one.
  EXPECT_EQ(assay("merge s[5-8].json s[1-4].json --results r.json").status, 0);
  EXPECT_EQ(outline(), whole);
  EXPECT_THAT(assay("report r.json").out, testing::StartsWith("DROP compact/faulty"));
}

TEST_F(Sharding, MissingShardsAreNamedAndCanBeAddedLater) {
  run_shards("bench compact/plain_c --set n=5,6,7 --cache warm", 4);
  const Finished part = assay("merge s1.json s3.json --results part.json");
  EXPECT_EQ(part.status, 2);
  EXPECT_THAT(part.err, HasSubstr("lacks shards 2 and 4 of 4"));
  EXPECT_EQ(assay("merge s4.json part.json s2.json --results r.json").status, 0);
  EXPECT_EQ(results().cases.at(1).label, "n=6");
}

TEST_F(Sharding, DifferentHardwareIsKeptApart) {
  run_shards("check compact/plain_c", 3);
  Results other = read_results(path("s2.json"));
  other.devices.at("cpu").model = "Other";
  write_results(path("s2.json"), other);
  const Finished run = assay("merge s?.json --results r.json");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("r.2.json has shard 2 of 3, from Other"));
  EXPECT_EQ(read_results(path("r.1.json")).cases.size(), 2);
  EXPECT_FALSE(std::filesystem::exists(path("r.json")));
}

TEST_F(Sharding, WhatDoesNotBelongIsRefused) {
  run_shards("check compact/plain_c", 2);
  with_fixtures("check compact/plain_c --shard 2/2 --set n=1,2 --results cases.json");
  with_fixtures("check compact/plain_c --shard 2/2 --seed 2 --results seed.json");
  with_fixtures("check compact/plain_c --results whole.json");
  expect_refusals("merge s1.json ", {{"cases.json --results r.json", "made with other cases"},
                                     {"seed.json --results r.json", "made with --seed 2"},
                                     {"whole.json --results r.json", "not made with --shard"},
                                     {"s1.json --results r.json", "shard 1 of 2 is given twice"},
                                     {"s2.json --results s2.json", "would be overwritten"}});
  expect_refusals("decide scan/cpu_serial --shard ",
                  {{"0/2", "I from 1 to N"},
                   {"3/2", "I from 1 to N"},
                   {"2", "needs I/N"},
                   {"1/2", "needs --results"},
                   {"1/2 --results r.json --expect keep", "no verdict"}});
  EXPECT_EQ(with_fixtures("check compact/plain_c --shard 2/2 --results s1.json --resume").status,
            2);
}

TEST(ShardsText, JoinsRuns) {
  EXPECT_EQ(shards_text({1, 2, 4, 5, 6, 9}, 9), "shards 1, 2, 4 to 6 and 9 of 9");
}

}  // namespace
}  // namespace assay::test
