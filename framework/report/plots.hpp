// Chooses the plots that show some results.
#pragma once

#include "model/results.hpp"
#include "report/render/plot.hpp"

namespace assay {

/// Returns plots per group of an experiment's cases, or else per operation and device.
std::vector<Plot> plots_of(const Results& results);

}  // namespace assay
