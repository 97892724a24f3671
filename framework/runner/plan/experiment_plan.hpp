// Finds an experiment's variants in the registry, and makes its cases.
#pragma once

#include "runner/plan/planner.hpp"
#include "runner/plan/registry.hpp"

namespace assay {

/// Follows the experiment's `quick` and `on_cpu`. A claim or a figure that names no case of the
/// full run is bad input.
/// There is one job for each device. Input files are relative to `data_folder`.
std::vector<Job> jobs_of(Registry& registry, Planner& planner, const Experiment& experiment,
                         const std::filesystem::path& data_folder, std::uint64_t seed,
                         bool has_gpu);

}  // namespace assay
