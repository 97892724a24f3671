// Chooses the plots that show some results.
#pragma once

#include "model/results.hpp"
#include "report/render/plot.hpp"

namespace assay {

/// For each group of an experiment's cases, or else for each operation and device.
std::vector<Plot> plots_of(const Results& results);

}  // namespace assay
