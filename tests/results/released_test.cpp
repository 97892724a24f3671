// v1/ has files of the first formats, which never change. shard.json is a part of a quick run of
// experiment.toml, and failure.json is from a check of a user's file.
#include "experiment/experiment_file.hpp"
#include "io/files.hpp"
#include "results/results_file.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

const std::filesystem::path v1 = ASSAY_SOURCE_DIRECTORY "/tests/results/v1";

using Released = InFolder;

TEST_F(Released, ResultsLoseNothingWhenRead) {
  for (const char* name : {"shard.json", "failure.json"}) {
    write_results(path(name), read_results(v1 / name));
    EXPECT_EQ(read(name), read_text_file(v1 / name, 1 << 20));
  }
}

TEST_F(Released, AnExperimentMeansWhatItDid) {
  Experiment experiment = read_experiment(v1 / "experiment.toml");
  experiment.quick = experiment.on_cpu = true;
  EXPECT_EQ(read_results(v1 / "shard.json").experiment, experiment);
}

}  // namespace
}  // namespace assay::test
