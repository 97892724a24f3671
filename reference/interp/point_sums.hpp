// The reference of interp: each point's sum in a wider type, with spread's bound on its error.
#pragma once

#include "reference.hpp"

namespace interp_reference {

/// `values` describes the grids' values, which play the part of spread's strengths.
std::unique_ptr<spread_reference::Reference> make_point_sums(const assay::Problem& problem,
                                                             spread_reference::Strengths values);

}  // namespace interp_reference
