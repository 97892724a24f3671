// The experiment file: see docs/experiments.md.
#pragma once

#include "model/experiment.hpp"

namespace assay {

inline constexpr int experiment_format_version = 2;

/// Checks all that can be checked without the registry.
Experiment read_experiment(const std::string& file);

}  // namespace assay
