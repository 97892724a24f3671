#include "model/results_file.hpp"
#include "analysis/synthetic.hpp"
#include "base/files.hpp"
#include "model/json.hpp"
#include "report/report.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

const std::filesystem::path source_folder = ASSAY_SOURCE_DIRECTORY;

struct ResultsFile : InFolder {
  ResultsFile() {
    made.add("s", {10, 10}, true);
    made.add("x", {1, 11});
    made.entry("x").workspace_bytes = 1ULL << 40;
    write_results(path("r.json"), made.results);
  }

  std::string refusal_after(const std::string& from, const std::string& to) const {
    std::string text = read("r.json");
    text.replace(text.find(from), from.size(), to);
    return refusal([&] { read_results(write("changed.json", text)); });
  }

  Synthetic made;
};

TEST_F(ResultsFile, GivesTheSameReportsBack) {
  for (const Format format :
       {Format::table, Format::json, Format::csv, Format::markdown, Format::html}) {
    EXPECT_EQ(report_text(results(), format), report_text(made.results, format));
  }
}

TEST_F(ResultsFile, RefusesALaterFormatAndDamage) {
  EXPECT_THAT(refusal_after("\"format_version\": 2", "\"format_version\": 3"),
              HasSubstr("reads up to 2"));
  EXPECT_THAT(refusal_after("\"variant\":\"x\"", "\"variant\":\"y\""),
              HasSubstr("does not describe y"));
  EXPECT_THAT(refusal_after("\"passed\"", "\"fine\""), HasSubstr("unknown outcome"));
  for (const char* damaged :
       {"[[0,0,0,-1],[", "[[0,0,1],[", "[[0,0,0,\"1\"],[", "[1,[", "[[[0],"}) {
    EXPECT_THAT(refusal_after("\"samples\":[[", concat("\"samples\":", damaged)),
                HasSubstr("four numbers"));
  }
  EXPECT_THAT(refusal_after("\"cases\": ", "\"cases\": " + std::string(100, '[')),
              HasSubstr("nested over"));
  EXPECT_THAT(refusal_after("{", ""), HasSubstr("not a results file"));
}

TEST_F(ResultsFile, KeepsTypesAndSparseEntries) {
  made.add("y", {5});
  made.results.cases[0].settings = {{"n", INT64_MAX}, {"tol", 1.0}, {"name", "7"}};
  made.results.variants[0].options = {{"tile", std::int64_t{8}}};
  write_results(path("r.json"), made.results);
  const Results read = results();
  EXPECT_EQ(read.cases.at(0).settings, made.results.cases[0].settings);
  EXPECT_EQ(read.variants.at(0).options, made.results.variants[0].options);
  EXPECT_NE(read.cases.at(0).entry("y"), nullptr);
  EXPECT_EQ(read.cases.at(1).entry("y"), nullptr);
  for (const Format format :
       {Format::table, Format::json, Format::csv, Format::markdown, Format::html})
    EXPECT_THAT(report_text(read, format), HasSubstr("UNDECIDED"));
}

TEST_F(ResultsFile, RecordsHowEachPluginWasBuilt) {
  ASSERT_EQ(assay("check reduce/cpu_serial --set n=1 --results r.json").status, 0);
  const BuildInfo build = results().variants.at(0).build;
  EXPECT_THAT(build.compiler, HasSubstr(__VERSION__));
  EXPECT_THAT(build.flags, HasSubstr("-O"));
  EXPECT_EQ(build.architectures, "");
}

TEST_F(ResultsFile, AnInterruptedRunHasNoVerdict) {
  made.results.complete = false;
  EXPECT_THAT(report_text(made.results, Format::table),
              testing::AllOf(HasSubstr("cut short"), Not(HasSubstr("KEEP"))));
}

TEST(Record, EveryFileOpensAndIsWhole) {
  int count = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(source_folder / "experiments/results")) {
    const Results results = read_results(file);
    EXPECT_TRUE(results.complete) << file;
    EXPECT_THAT(results.commit, testing::MatchesRegex("[0-9a-f]{12}")) << file;
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST(Record, TheReadmeShowsItsVerdict) {
  const auto record = Json::parse(
      read_text_file(source_folder / "experiments/verdicts/results/spread.json", 1 << 20));
  const auto& verdicts = record.at("verdicts");
  const auto verdict = std::find_if(verdicts.begin(), verdicts.end(), [](const auto& one) {
    return one.at("variant") == "spread/block_gather";
  });
  ASSERT_NE(verdict, verdicts.end());
  EXPECT_THAT(read_text_file(source_folder / "README.md", 1 << 20),
              HasSubstr(verdict->at("text").get<std::string>()));
}

}  // namespace
}  // namespace assay::test
