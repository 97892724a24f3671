// The timing of `bench`, through Google Benchmark: an iteration asks a worker for one sample.
#pragma once

#include "campaign/campaign.hpp"

namespace assay {

/// What the flags ask Google Benchmark itself to write.
struct BenchmarkOutput {
  bool to_stdout = false;
  std::string file;  ///< Empty for none.
  std::string file_format;
};

/// Gives Google Benchmark its --benchmark_* flags. One that it does not know, or that cannot be
/// honoured, is bad input.
BenchmarkOutput configure_benchmarks(std::vector<std::string> flags);

struct BenchmarkRun {
  std::size_t count = 0;  ///< Of the benchmarks that there were to run.
  std::string file_text;  ///< For the caller to write: the library would not notice a full disk.
};

/// Checks every case, and then times the variants that passed.
BenchmarkRun run_benchmarks(Campaign& campaign, const BenchmarkOutput& output);

}  // namespace assay
