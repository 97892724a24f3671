// The timing of `bench`, through Google Benchmark: an iteration asks a worker for one sample.
#pragma once

#include "campaign/campaign.hpp"

namespace assay {

/// Gives Google Benchmark its --benchmark_* flags. One that it does not know is bad input.
void configure_benchmarks(std::vector<std::string> flags);

/// Checks every case, and then times the variants that passed. `own_output` lets Google Benchmark
/// print to stdout. Returns how many benchmarks there were to run.
std::size_t run_benchmarks(Campaign& campaign, bool own_output);

}  // namespace assay
