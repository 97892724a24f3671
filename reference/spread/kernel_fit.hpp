// The "exponential of semicircle" kernel: its parameters, as FINUFFT 2.3 and 2.4 choose them, and
// its piecewise polynomial.
#pragma once

#include <vector>

namespace spread_reference {

/// The width is at least 2, and may exceed the widest kernel that the contract allows.
int width_for(double tolerance, double sigma);

/// Returns the smallest tolerance that this width achieves.
double tolerance_for(int width, double sigma);
double beta_for(int width, double sigma);

constexpr int fitted_terms(int width) { return width + 2; }

/// The table has shape (terms, width), highest power first: see the contract.
std::vector<double> fit_kernel(int width, double beta);

}  // namespace spread_reference
