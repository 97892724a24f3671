#include "analysis/synthetic.hpp"
#include "model/results_file.hpp"
#include "report/plots.hpp"
#include "report/render/value_axis.hpp"
#include "report/report.hpp"
#include "report/winners.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

const std::string hostile = "</svg></td><script>document.body.remove()</script><img src=x>&lt;";

struct Page : InFolder {
  Page() {
    made.add("s", {1, 2, 4}, true);
    made.add(hostile, {2, 2, 2});
    made.add("broken", {1, 1, 1});
    made.entry("broken").fail(Outcome::wrong, hostile, hostile);
    made.results.devices["cpu"].model = hostile;
    for (CaseResult& result : made.results.cases) result.work = {1000, 8000};
  }

  Synthetic made;
};

TEST_F(Page, BeginsWithTheVerdictAndKeepsTextAsText) {
  const std::string html = report_text(made.results, Format::html);
  EXPECT_THAT(html, HasSubstr("</h1>\n\n<div class=\"lead good\"><b>KEEP s:"));
  EXPECT_THAT(html, testing::AllOf(Not(HasSubstr("<script")), Not(HasSubstr("<img"))));
  const std::string markdown = report_text(made.results, Format::markdown);
  EXPECT_THAT(markdown, testing::StartsWith("## Assay on op\n\n> KEEP s:"));
  EXPECT_THAT(markdown, Not(HasSubstr("<script>")));
  EXPECT_THAT(report_text(made.results, Format::table), testing::StartsWith("KEEP s:"));
}

TEST_F(Page, WhatIsKeptComesBeforeWhatIsDropped) {
  Synthetic many;
  many.add("a", {3}, true);
  many.add("b", {1}, true);
  EXPECT_THAT(report_text(many.results, Format::table),
              testing::ContainsRegex(
                  "^KEEP b: fastest on the one case.*DROP a: b was as good on the one case"));
}

TEST_F(Page, JunitFailsWhatFailsTheRunAndIsWellFormed) {
  write("r.xml", report_text(made.results, Format::junit, {.expected = "DROP"}));
  if (shell("command -v python3").status != 0)
    GTEST_SKIP() << "there is no Python to parse the XML";
  write("read.py", R"(import xml.etree.ElementTree as tree
for case in tree.parse("r.xml").iter("testcase"):
    print(case.get("name"), *(failure.get("message") for failure in case.iter("failure"))))");
  EXPECT_EQ(shell("python3 read.py").out, "s expected DROP, but s is KEEP\n" + hostile +
                                              "\nbroken wrong on n=0: " + hostile + "\n");
}

TEST_F(Page, ABrokenVariantWinsNothing) {
  made.entry("broken", 1).samples = Synthetic::steady(0.1);
  EXPECT_THAT(winners_text(made.results), Not(HasSubstr("broken")));
}

TEST_F(Page, LoadsInChromium) {
  const std::string browser = "$(command -v chromium || command -v google-chrome)";
  if (shell("test -n \"" + browser + "\"").status != 0) GTEST_SKIP() << "there is no Chromium here";
  write_results(path("r.json"), made.results);
  ASSERT_EQ(assay("report r.json --html r.html --svg plots").status, 0);
  const auto dom = [&](const std::string& file) {
    return shell(browser +
                 " --headless --no-sandbox --disable-gpu --disable-background-networking"
                 " --user-data-dir=profile --dump-dom \"file://$PWD/" +
                 file + "\"")
        .out;
  };
  const std::string page = dom("r.html");
  EXPECT_THAT(page, HasSubstr("<div class=\"lead good\"><b>KEEP s:"));
  EXPECT_THAT(page, HasSubstr("<g class=\"measured\""));
  EXPECT_THAT(page, HasSubstr("&lt;img src=x&gt;&amp;lt;"));
  EXPECT_THAT(page, testing::AllOf(Not(HasSubstr("<script")), Not(HasSubstr("<img"))));
  EXPECT_THAT(dom("plots/r-1.svg"),
              testing::AllOf(HasSubstr("</svg>"), Not(HasSubstr("parsererror"))));
}

TEST_F(Page, ATieHasNoWinner) {
  Synthetic two;
  two.add("a", {1, 2, 1});
  two.add("b", {2, 2.02, 2});
  EXPECT_EQ(winners_text(two.results), "a is the fastest on 2 of 3 cases.");
}

TEST_F(Page, FiveSamplesCanShowAWinnerAndFourCannot) {
  Synthetic two;
  two.add("a", {1, 1});
  two.add("b", {2, 2});
  two.entry("b", 0).samples.resize(5);
  two.entry("b", 1).samples.resize(4);
  EXPECT_EQ(winners_text(two.results), "a is the fastest on 1 of 2 cases.");
}

TEST_F(Page, ThePlotFollowsTheSweptParameter) {
  int side = 64;
  for (CaseResult& result : made.results.cases) {
    result.label = concat("type=f32 grid=", side, "x", side, " points=", side * side);
    result.settings = settings_of(result.label);
    side *= 2;
  }
  const std::vector<Plot> plots = plots_of(made.results);
  ASSERT_EQ(plots.size(), 1);
  EXPECT_THAT(plots[0].categories, testing::ElementsAre("64x64", "128x128", "256x256"));
  EXPECT_DOUBLE_EQ(plots[0].series.at(0).points.at(2).value.median, 250'000);
  EXPECT_EQ(plots[0].series.at(2).points.size(), 2);
  EXPECT_DOUBLE_EQ(plots[0].series.back().points.at(0).value.median, 1e9 / 8);
}

TEST_F(Page, ManyCasesMakeAHistogramAndFitAPullRequest) {
  Synthetic many;
  for (const char* name : {"a", "b", "c"}) many.add(name, std::vector<double>(500, 1), true);
  EXPECT_EQ(plots_of(many.results).at(0).kind, Plot::histogram);
  EXPECT_LT(report_text(many.results, Format::markdown).size(), 65'536);
}

TEST(ValueAxis, PutsZeroBelowItsLeastTick) {
  const ValueAxis axis({0, 3e-16, 2}, true);
  EXPECT_EQ(axis.ticks().front().label, "0");
  EXPECT_EQ(axis.share(0), 0);
  EXPECT_GT(axis.share(3e-16), 0.1);
  EXPECT_LT(axis.share(2), 1);
  EXPECT_DOUBLE_EQ(ValueAxis({1, 3}, false).share(1.5), 0.5);
}

}  // namespace
}  // namespace assay::test
