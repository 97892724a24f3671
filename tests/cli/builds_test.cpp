// `assay compare` on two builds.
#include "analysis/builds.hpp"
#include "analysis/synthetic.hpp"
#include "base/text.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

struct Builds : InFolder {
  Builds() {
    const std::filesystem::path plugins = tests_folder() + "/plugins";
    for (const char* side : {"old", "new"}) {
      std::filesystem::create_directories(path(side) / "compact");
      for (const char* file : {"compact.so", "compact/plain_c.so", "compact/faulty.so"})
        std::filesystem::copy(plugins / file, path(side) / file);
    }
  }

  Finished compare(const std::string& arguments) const {
    return assay("compare " + arguments + " --cache warm --margin 100 --budget 2");
  }
};

TEST_F(Builds, IdenticalFoldersWithTheirOwnOperationAreNoRegression) {
  const Finished run = compare("old new --results r.json --html r.html");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::ContainsRegex("^NO REGRESSION compact/.*NO REGRESSION compact/"));
  EXPECT_EQ(assay("report r.json").out, run.out);
  EXPECT_THAT(read("r.html"), HasSubstr("NO REGRESSION compact/plain_c"));
  EXPECT_THAT(assay("report r.json --format junit").out, HasSubstr(R"(tests="2" failures="0")"));
}

TEST_F(Builds, AVanishedVariantIsARegressionAndANewOneIsNot) {
  std::filesystem::remove(path("new/compact/faulty.so"));
  const Finished run = compare("old new --format junit");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(
      run.out,
      HasSubstr(R"(<failure message="REGRESSION compact/faulty: the new build lacks it.")"));
  EXPECT_EQ(compare("old new compact/plain_c").status, 0);
  const Finished added = compare("new old");
  EXPECT_EQ(added.status, 0);
  EXPECT_THAT(added.out, HasSubstr("NEW compact/faulty"));
}

TEST_F(Builds, TwoPluginsArePairedWhateverTheirNamesAndEachGetsItsOwnLibrary) {
  const std::string right = shell_quoted(tests_folder() + "/fixtures/old/compact/wrapper_old.so");
  const std::string wrong = shell_quoted(tests_folder() + "/fixtures/new/compact/wrapper_new.so");
  const Finished run = compare(right + " " + wrong + " --plugin old/compact.so");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("REGRESSION compact/wrapper_new: the new build fails: wrong at"));
  const std::size_t command = run.out.find("assay check ");
  EXPECT_EQ(shell(run.out.substr(command, run.out.find('\n', command) - command)).status, 1);
  EXPECT_EQ(compare(wrong + " " + right + " --plugin old/compact.so").status, 0)
      << "a fix is welcome";
}

TEST_F(Builds, WhatIsNoPairIsRefused) {
  write("r.json", "{}");
  expect_refusals("compare ",
                  {{"old", "needs two builds"},
                   {"old missing", "missing: there is no such"},
                   {"old r.json", "give two of a kind"},
                   {"old new compact/other", "neither build has"},
                   {"r.json r.json --budget 5", "--budget is for comparing two builds"}});
}

struct BuildRules : testing::Test, Synthetic {
  Regression change(const std::vector<double>& new_ms) {
    add("old", std::vector<double>(new_ms.size(), 1), true).successor = "new";
    add("new", new_ms);
    for (CaseResult& result : results.cases) {
      result.drawn = new_ms.size() > 50;
      if (result.drawn) result.draws["old"] = 1;
    }
    return now();
  }
  Regression now() const { return regression_in(results, decide(results).at(0)); }
};

TEST_F(BuildRules, OneSlowerCaseIsARegressionWhateverTheOthersGain) {
  EXPECT_EQ(change({0.5, 0.5, 1.3}), Regression::slower);
  entry("new", 2).fail(Outcome::unsupported, "");
  EXPECT_EQ(now(), Regression::declines);
}

TEST_F(BuildRules, ASearchSeesASlowdownUnderItsMarginIfItIsEverywhere) {
  results.margin = 0.1;
  results.overall_margin = 0.03;
  EXPECT_EQ(change(std::vector<double>(70, 1.06)), Regression::slower_overall);
  results.overall_margin = 0.1;
  EXPECT_EQ(now(), Regression::none);
  entry("new").samples = steady(2);
  EXPECT_EQ(now(), Regression::none) << "a drawn case counts only once it is confirmed";
  results.cases[0].confirming = true;
  EXPECT_EQ(now(), Regression::slower);
}

}  // namespace
}  // namespace assay::test
