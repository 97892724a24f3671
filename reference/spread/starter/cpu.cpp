// A variant of spread. <assay/spread/contract.hpp> defines the arguments and the result.
#include <assay/spread/contract.hpp>
#include <assay/variant.hpp>

// The weight of a point at `u` in the i-th cell that it reaches, where the first is `first`.
template <class T>
double weight(const assay::Spread::Args<T>& args, double u, double first, int i) {
  const double q = 2 * (first + i - u) / args.width, z = 2 * (first - u) + args.width - 1;
  if (args.terms == 0) return q * q < 1 ? std::exp(args.beta * (std::sqrt(1 - q * q) - 1)) : 0;
  double sum = 0;
  for (int t = 0; t < args.terms; ++t) sum = sum * z + args.table[t * args.width + i];
  return sum;
}

template <class T>
void add_point(const assay::Spread::Args<T>& args, std::int64_t point) {
  double weights[3][assay::Spread::max_width] = {{1}, {1}, {1}};
  std::int64_t cells[3][assay::Spread::max_width] = {}, stride = 1;
  for (int axis = 0; axis < args.dims; stride *= args.cells[axis++]) {
    const int n = args.cells[axis];
    const double turns = args.points[axis * args.count + point] / args.period + 0.5;
    const double u = n * (turns - std::floor(turns)), first = std::ceil(u - args.width / 2.0);
    for (int i = 0; i < args.width; ++i) {
      weights[axis][i] = weight(args, u, first, i);
      cells[axis][i] = (static_cast<std::int64_t>(first) + i + n) % n * stride;
    }
  }
  for (int k = 0; k < (args.dims > 2 ? args.width : 1); ++k) {
    for (int j = 0; j < (args.dims > 1 ? args.width : 1); ++j) {
      for (int i = 0; i < args.width; ++i) {
        const auto product = static_cast<T>(weights[0][i] * weights[1][j] * weights[2][k]);
        auto& cell = args.grid[cells[0][i] + cells[1][j] + cells[2][k]];
        cell.re += product * args.strengths[point].re;
        cell.im += product * args.strengths[point].im;
      }
    }
  }
}

struct Mine {
  static constexpr assay::About about{.idea = "one point at a time", .deterministic = true};

  template <class T>
  static void run(const assay::Spread::Args<T>& args, assay::Context& /*context*/) {
    for (auto& cell : args.grid) cell = {0, 0};
    for (int vector = 0; vector < args.vectors; ++vector) {
      const auto one = args.vector(vector);
      for (std::int64_t point = 0; point < args.count; ++point) add_point(one, point);
    }
  }
};
ASSAY_VARIANT(assay::Spread, Mine)
