#include "kernel_fit.hpp"

#include <Eigen/LU>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace spread_reference {

int width_for(double tolerance, double sigma) {
  const double exact = sigma == 2
                           ? 1 - std::log10(tolerance)
                           : -std::log(tolerance) / (std::numbers::pi * std::sqrt(1 - 1 / sigma));
  // A power of ten is not exact in binary, and its rounding error must not widen the kernel.
  return static_cast<int>(std::clamp(std::ceil(exact - 1e-9), 2.0, 1e6));
}

double tolerance_for(int width, double sigma) {
  if (sigma == 2) return std::pow(10.0, 1 - width);
  return std::exp(-std::numbers::pi * width * std::sqrt(1 - 1 / sigma));
}

double beta_for(int width, double sigma) {
  if (sigma != 2) return 0.97 * std::numbers::pi * width * (1 - 1 / (2 * sigma));
  return width * (width == 2 ? 2.20 : width == 3 ? 2.26 : width == 4 ? 2.38 : 2.30);
}

std::vector<double> fit_kernel(int width, double beta) {
  using Matrix = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const int terms = fitted_terms(width);

  // Interpolates each cell's piece at the Chebyshev nodes.
  Matrix powers(terms, terms);
  Matrix values(terms, width);
  for (int node = 0; node < terms; ++node) {
    const long double z = std::cos(std::numbers::pi_v<long double> * (node + 0.5L) / terms);
    for (int t = 0; t < terms; ++t) powers(node, t) = std::pow(z, terms - 1 - t);
    for (int i = 0; i < width; ++i) {
      const long double q = (z + 1 + 2 * i - width) / width;
      values(node, i) = std::exp(beta * (std::sqrt(1 - q * q) - 1));
    }
  }
  Matrix table = powers.partialPivLu().solve(values);

  // The kernel is even. This makes the table exactly symmetric, so that a variant can rely on it.
  for (int t = 0; t < terms; ++t) {
    const long double sign = (terms - 1 - t) % 2 == 0 ? 1 : -1;
    table.row(t) = (table.row(t) + sign * table.row(t).reverse()).eval() / 2;
  }
  return {table.data(), table.data() + table.size()};
}

}  // namespace spread_reference
