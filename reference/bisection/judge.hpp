// Judges eigenvalues by counting: w has rank k, to within t, if count(w - t) <= k < count(w + t).
#pragma once

#include "settings.hpp"
#include "sturm.hpp"

#include <assay/operation.hpp>

namespace bisection_reference {

ScaledBatch scaled_batch(const Settings& settings);

/// The problem must be in host memory. Checks every value, or a sample if that would take too long.
assay::Judgement judge_values(const Settings& settings, const ScaledBatch& batch,
                              const Counter& counter, const assay::Problem& problem,
                              std::string_view accuracy);

/// Computes the eigenvalue of the given rank (from 0) with the reference's Sturm counts.
double reference_eigenvalue(const ScaledBatch& batch, const Counter& counter, int matrix, int rank);

}  // namespace bisection_reference
