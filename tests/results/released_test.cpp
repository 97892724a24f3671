// v1/ has files of the first formats, which never change. shard.json is a part of a quick run of
// experiment.toml, and failure.json is from a check of a user's file.
#include "base/files.hpp"
#include "model/json.hpp"
#include "model/results_file.hpp"
#include "runner/plan/experiment_file.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

const std::filesystem::path v1 = ASSAY_SOURCE_DIRECTORY "/tests/results/v1";

using Released = InFolder;

TEST_F(Released, ResultsLoseNothingInTheMigration) {
  for (const char* name : {"shard.json", "failure.json"}) {
    write_results(path(name), read_results(v1 / name));
    for (const Json& change :
         Json::diff(Json::parse(read_text_file(v1 / name, 1 << 20)), Json::parse(read(name))))
      EXPECT_TRUE(change.at("op") == "add" || change.at("path") == "/format_version") << change;
  }
}

TEST_F(Released, LabelsAndNamesBecomeTypedSettings) {
  write("old.json", R"({"format": "assay-results", "format_version": 1,
    "variants": [{"name": "scan/lookback:tile=8:warps=2"}],
    "cases": [{"label": "type=f32 n=1e8 tol=1e-6 grid=64x32"}]})");
  Json document = Json::parse(read("old.json"));
  migrate(document);
  EXPECT_EQ(document["variants"][0]["options"].dump(), R"({"tile":8,"warps":2})");
  EXPECT_EQ(document["cases"][0]["settings"].dump(),
            R"({"grid":"64x32","n":100000000,"tol":1e-06,"type":"f32"})");
}

TEST_F(Released, AnExperimentMeansWhatItDid) {
  Experiment experiment = read_experiment(v1 / "experiment.toml");
  experiment.quick = experiment.on_cpu = true;
  EXPECT_EQ(read_results(v1 / "shard.json").experiment, experiment);
}

}  // namespace
}  // namespace assay::test
