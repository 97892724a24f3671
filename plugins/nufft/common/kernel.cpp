#include "kernel.hpp"

#include <Eigen/QR>

#include <numbers>

namespace nufft {

using std::numbers::pi;

// At `cut`, the transform's main lobe would end where the first alias of the band begins. The best
// beta is a little lower. This formula for it, and that of the error, are fits to a search.
Kernel::Kernel(int cells_wide, double upsampling) : width(cells_wide), sigma(upsampling) {
  const double cut = pi * width * (1 - 0.5 / sigma);
  const double gap = 1.45 * std::tanh(std::max(cut - 3.3, 0.0) * (sigma - 0.5) / 5.5);
  beta = std::sqrt(cut * cut - gap * pi * pi);
}

double Kernel::error() const {
  const double spare = 1 - 1 / sigma;
  return (3.65 * spare + 5.4 / (width * width)) * std::exp(-pi * width * std::sqrt(spare));
}

Kernel Kernel::within(double error, double upsampling) {
  int width = 2;
  while (Kernel(width, upsampling).error() > error) ++width;
  return {width, upsampling};
}

Kernel::Gain Kernel::gain() const {
  constexpr int steps = 16;
  double signal = 0;  // The sum of a point's squared weights, by Parseval's identity.
  double inverse = 0;
  for (int step = 0; step < steps; ++step) {
    const double share = (step + 0.5) / steps;
    signal += std::pow(transform(share / 2), 2) / steps;
    inverse += std::pow(transform(share / (2 * sigma)), -2) / steps;
  }
  return {std::sqrt(signal * inverse), std::sqrt(signal) / transform(1 / (2 * sigma))};
}

std::vector<double> Kernel::fit_weights() const {
  using Matrix = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  constexpr long double turn = 2 * std::numbers::pi_v<long double>;
  const int terms = width + 2;
  const std::int64_t frequencies = 16 + 3 * width;

  // The weights of a point at z must turn a wave on the cells into its value at the point, times
  // the transform. They are fitted at the Chebyshev nodes, and interpolated between those.
  std::vector<long double> nodes(terms);
  Matrix powers(terms, terms);
  for (int node = 0; node < terms; ++node) {
    nodes[node] = std::cos(turn * (node + 0.5L) / (2 * terms));
    long double power = 1;
    for (int t = terms - 1; t >= 0; --t, power *= nodes[node]) powers(node, t) = power;
  }
  Matrix waves(2 * frequencies, width);
  Matrix wanted(2 * frequencies, terms);
  for (std::int64_t row = 0; row < frequencies; ++row) {
    // The frequencies crowd towards the band's edge, and each is weighted by its stretch.
    const long double angle = turn * (static_cast<long double>(row) + 0.5L) / (4 * frequencies);
    const auto cycles = static_cast<double>(std::sin(angle) / (2 * sigma));
    const long double weight = std::sqrt(std::cos(angle));
    const auto set = [&](Matrix& matrix, int column, long double cells, long double size) {
      matrix(2 * row, column) = size * std::cos(turn * cycles * cells);
      matrix(2 * row + 1, column) = size * std::sin(turn * cycles * cells);
    };
    const long double corrected = weight / transform(cycles);
    for (int i = 0; i < width; ++i) set(waves, i, i + (1 - width) / 2.0L, corrected);
    for (int node = 0; node < terms; ++node) set(wanted, node, -nodes[node] / 2, weight);
  }
  const Matrix weights = waves.householderQr().solve(wanted).transpose();
  Matrix table = powers.householderQr().solve(weights);

  // A table that is exactly symmetric takes half the work to evaluate.
  for (int t = 0; t < terms; ++t) {
    const long double sign = (terms - 1 - t) % 2 == 0 ? 1 : -1;
    table.row(t) = (table.row(t) + sign * table.row(t).reverse()).eval() / 2;
  }
  return {table.data(), table.data() + table.size()};
}

}  // namespace nufft
