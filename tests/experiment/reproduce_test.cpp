#include "base/files.hpp"
#include "runner/plan/experiment_file.hpp"
#include "support/program.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>

namespace assay::test {
namespace {

const std::string mine = R"(question = "Is it right?"
variants = ["compact/plain_c", "compact/faulty:fault=19"]

[[cases]]
name = "sizes"
set = "n=100,101,2^10"
quick = "n=100"

[[published]]
variant = "compact/plain_c"
where = "n=100,1024"
value = [1e6, 2_000_000]
hardware = "an abacus"

[[claim]]
text = "Plain is right"
variant = "compact/plain_c"
passes = true

[[claim]]
text = "Faulty is right"
variant = "compact/faulty:fault=19"
where = "n=101"
passes = true
)";

struct Reproduce : InFolder {
  std::string changed(const std::string& from, const std::string& to) const {
    return write("mine.toml", boost::replace_first_copy(mine, from, to));
  }
};

TEST_F(Reproduce, TestsTheClaimsOfAUsersFileAndReportsThemAgain) {
  write("mine.toml", mine);
  const Finished run = with_fixtures("reproduce mine.toml --results r.json");
  EXPECT_EQ(run.status, 1) << run.err;
  EXPECT_THAT(run.out, testing::ContainsRegex("Plain is right +holds +passed 3 cases"));
  EXPECT_THAT(run.out, testing::ContainsRegex("Faulty is right +does not hold"));
  EXPECT_THAT(run.out,
              testing::ContainsRegex(
                  "n=1024 +rate +2.00 M values/s .unchecked. +an abacus +[0-9.]+ . values/s"));
  std::filesystem::remove(path("mine.toml"));
  EXPECT_THAT(assay("report r.json").out,
              testing::EndsWith(run.out.substr(run.out.find("== Published"))));
}

TEST_F(Reproduce, AnUntimedGroupGetsATableOfItsMeasure) {
  write("mine.toml", R"(question = "How wrong?"
variants = ["reduce/cpu_serial", "reduce/cpu_exact"]
[[cases]]
name = "error"
set = "n=4096 type=f64 condition=1e2,1e30"
timed = false
plot = "relative_error"
)");
  const Finished run = assay("reproduce mine.toml");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::ContainsRegex("condition=1e30 +[0-9.]+e\\+[0-9]+ +0\n"));
}

TEST_F(Reproduce, AMeasureThatTheOperationDoesNotGiveIsBlank) {
  write("mine.toml", R"(question = "How wrong?"
variants = "scan/cpu_serial"
[[cases]]
name = "error"
set = "n=1,9 type=i32"
timed = false
plot = "relative_error"
)");
  const std::string report = assay("reproduce mine.toml").out;
  EXPECT_THAT(report.substr(report.find("The relative error")),
              testing::ContainsRegex("n=1 *\n *n=9 *\n"));
}

TEST_F(Reproduce, AClaimAboutErrorRestsOnSeveralSeeds) {
  write("mine.toml", R"(question = "How wrong?"
variants = "reduce/cpu_serial"
[[cases]]
name = "error"
set = "n=4096 type=f32"
timed = false
draws = 20
[[claim]]
text = "Small"
variant = "reduce/cpu_serial"
measure = "relative_error"
at_most = 0.1
)");
  EXPECT_THAT(assay("reproduce mine.toml --results r.json").out,
              testing::ContainsRegex("Small +holds +[-0-9.e]+ .intervals: "));
  const std::vector<double> errors = results().cases.at(0).entries.at(0).drawn_relative_errors;
  EXPECT_EQ(errors.size(), 20);
  EXPECT_GT(std::ranges::max(errors), 2 * std::ranges::min(errors));
}

TEST_F(Reproduce, FilesAreBesideTheExperimentOrInTheDataFolder) {
  std::filesystem::create_directories(path("study/data"));
  write("study/data/a.txt", "1 2 3\n");
  write("study/data/b.txt", "1 2 3 4 5\n");
  write("study/mine.toml", R"(question = "Is it right?"
variants = "reduce/cpu_serial"
[[cases]]
name = "ours"
input = "values=data/*.txt"
timed = false
[[claim]]
text = "Right"
variant = "reduce/cpu_serial"
passes = true
)");
  EXPECT_THAT(assay("reproduce study/mine.toml").out, HasSubstr("passed 2 cases"));
  expect_refusals("reproduce study/mine.toml ", {{"--data .", "there is no file ./data/*.txt"}});
  std::filesystem::rename(path("study/data"), path("data"));
  EXPECT_THAT(assay("reproduce study/mine.toml --data .").out, HasSubstr("passed 2 cases"));
}

TEST_F(Reproduce, ThreadsReachTheVariantAndAnOptionalVariantMayBeMissing) {
  write("mine.toml", R"(question = "Does each thread have a buffer?"
variants = "transpose/cpu_buffered"
optional = "transpose/absent"
[[cases]]
name = "one"
set = "rows=900 cols=900 threads=1"
timed = false
[[cases]]
name = "three"
set = "rows=900 cols=900 threads=3"
timed = false
[[claim]]
text = "Three"
variant = "transpose/cpu_buffered"
cases = "three"
where = "threads=3"
per_cases = "one"
per_where = "threads=1"
measure = "workspace"
over = "median"
at_least = 3
at_most = 3
[[claim]]
text = "Absent"
variant = "transpose/absent"
passes = true
)");
  const Finished run = assay("reproduce mine.toml");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::ContainsRegex("Three +holds +3.00x"));
  EXPECT_THAT(run.out,
              testing::ContainsRegex("Absent +not tested +transpose/absent is not available"));
  expect_refusals("check reduce/cpu_serial ", {{"--set threads=0", "needs 1 to 1024"}});
}

TEST_F(Reproduce, AStandInsSpeedTestsNoClaimAndGetsNoVerdict) {
  if (has_gpu()) GTEST_SKIP() << "no stand-in runs where there is a GPU";
  const std::string report = assay("reproduce block-gather --quick --rounds 6").out;
  // Where the line wraps depends on the processor's name.
  EXPECT_THAT(boost::replace_all_copy(report, "\n", " "),
              HasSubstr("of 6 claims, 6 were not tested"));
  EXPECT_THAT(report, testing::Not(testing::ContainsRegex("KEEP|DROP|UNDECIDED")));
}

TEST_F(Reproduce, QuickSaysSoAndNamesWhatItCannotTest) {
  write("mine.toml", mine);
  const Finished run = with_fixtures("reproduce mine.toml --quick");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("This is not the published set-up"));
  EXPECT_THAT(run.out, testing::ContainsRegex("Faulty is right +not tested"));
}

TEST_F(Reproduce, AFileSavedOnWindowsReadsAlike) {
  const Experiment clean = read_experiment(write("mine.toml", mine));
  write("mine.toml", "\xef\xbb\xbf" + boost::replace_all_copy(mine, "\n", "\r\n"));
  EXPECT_EQ(read_experiment(path("mine.toml")), clean);
}

TEST_F(Reproduce, AFaultInTheFileIsNamedWithItsLine) {
  for (const auto& [from, to, message] : std::vector<std::array<std::string, 3>>{
           {"question", "questoin", "line 1: unknown key 'questoin'; did you mean 'question'"},
           {"question", "format = 3\nquery", "line 1: this Assay reads formats up to 2"},
           {"quick = \"n=100\"", "draws = 2.5", "line 7: 'draws' needs a whole number"},
           {"passes = true", "at_least = 1\nper_cases = \"sizes\"",
            "line 19: 'per_cases' divides two summaries"},
           {"\"sizes\"", "\"sizes", "line 5: "},
           {"\"sizes\"", "5", "line 5: 'name' needs text"},
           {"\"n=100\"", "\"n\"", "line 7: 'n' is not of the form key=value"},
           {"1e6, ", "1e6, 1, ", "line 12: there are 3 values, and 'where' lists 2"},
           {"1e6", "nan", "line 12: 'value' needs a finite number"},
           {"hardware = \"an abacus\"", "measure = \"rat\"", "line 13: unknown measure"},
           {"hardware = \"an abacus\"", "cases = \"size\"", "line 13: unknown 'cases' value"},
           {"passes = true", "", "line 16: a claim needs one of"},
           {"passes = true", "at_least = 2\nat_most = 1", "line 19: at_most is below"},
           {"passes = true", "passes = true\nover = \"best\"", "line 19: 'over' means nothing"},
           {"passes = true", "verdict = \"keep\"", "line 18: compact/plain_c gets no verdict"},
           {"\"n=101", "\"n>=101", "line 23: 'where' has no comparisons"},
           {"passes = true", "per = \"a/b\"", "line 18: a/b is not in 'variants'"},
           {"passes = true", "measure = \"ceiling_share\"\nat_most = 50", "so 50% is 0.5"},
           {"Is it", std::string(70'000, 'x'), "64"}}) {
    const std::string file = changed(from, to);
    EXPECT_THAT(refusal([&] { read_experiment(file); }), HasSubstr(message));
  }
}

TEST_F(Reproduce, RefusesAClaimAboutNoCaseBeforeAnythingRuns) {
  changed("n=101\"", "n=101,102\"");
  const Finished run = with_fixtures("reproduce mine.toml --results r.json");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err,
              HasSubstr("'Faulty is right' is about a case that is not run: none has n=102"));
  EXPECT_FALSE(std::filesystem::exists(path("r.json")));
}

TEST_F(Reproduce, NeverOverwritesItsFile) {
  write("mine.toml", mine);
  for (const char* flags : {"--results mine.toml", "--html ./mine.toml", "--html a --results ./a"})
    EXPECT_EQ(with_fixtures(concat("reproduce mine.toml ", flags)).status, 2) << flags;
  EXPECT_EQ(read("mine.toml"), mine);
  expect_refusals("reproduce ", {{"blockgather", "did you mean 'block-gather'"}});
}

class Shipped : public InFolder, public testing::WithParamInterface<std::string> {};

TEST_P(Shipped, RunsQuicklyAnywhere) {
  EXPECT_THAT(assay("reproduce").out, HasSubstr(GetParam()));
  const Finished run = assay("reproduce --quick --rounds 6 " + GetParam());
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("== Claims"));
  if (has_gpu()) return;
  // Status 2 would be a fault in the full run's cases or claims.
  const bool has_files = GetParam() == "stcollection" || GetParam() == "eigenvalues-sample";
  write("diagonal.dat", GetParam() == "stcollection" ? "1 2\n3 4\n5 0\n" : "1 3 5\n");
  if (GetParam() != "stcollection") write("superdiagonal.dat", "2 4\n");
  const Finished full = assay("reproduce " + GetParam() + (has_files ? " --data ." : ""));
  const bool needs_gpu = GetParam() != "stcollection" && GetParam() != "kernel-width";
  EXPECT_EQ(full.status, needs_gpu ? 3 : 0) << full.err;
  EXPECT_THAT(full.err, HasSubstr(needs_gpu ? "With --quick it runs on CPU variants" : ""));
}

INSTANTIATE_TEST_SUITE_P(Experiments, Shipped,
                         testing::ValuesIn(names_in(ASSAY_SOURCE_DIRECTORY "/experiments",
                                                    ".toml")));

}  // namespace
}  // namespace assay::test
