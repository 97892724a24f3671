// Judges eigenvalues by counting: w has rank k, to within t, if count(w - t) <= k < count(w + t).
#pragma once

#include "settings.hpp"
#include "sturm.hpp"

#include <assay/operation.hpp>

namespace bisection_reference {

ScaledBatch scaled_batch(const Settings& settings);

/// The problem is in host memory. Every value is counted for, or as many as the counter can afford.
assay::Judgement judge_values(const Settings& settings, const ScaledBatch& batch,
                              const Counter& counter, const assay::Problem& problem);

/// The eigenvalue of a rank from 0, by the reference's own counts.
double reference_eigenvalue(const ScaledBatch& batch, const Counter& counter, int matrix, int rank);

}  // namespace bisection_reference
