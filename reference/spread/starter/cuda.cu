// A variant of spread. <assay/spread/contract.hpp> defines the arguments and the result.
#include <assay/cuda/launch.cuh>
#include <assay/spread/contract.hpp>
#include <assay/variant.hpp>

// The weight of a point at `u` in the i-th cell that it reaches, where the first is `first`.
template <class T>
__device__ double weight(const assay::Spread::Args<T>& args, double u, double first, int i) {
  const double q = 2 * (first + i - u) / args.width, z = 2 * (first - u) + args.width - 1;
  if (args.terms == 0) return q * q < 1 ? std::exp(args.beta * (std::sqrt(1 - q * q) - 1)) : 0;
  double sum = 0;
  for (int t = 0; t < args.terms; ++t) sum = sum * z + args.table[t * args.width + i];
  return sum;
}

template <class T>
__global__ void add_points(assay::Spread::Args<T> args) {
  const std::int64_t point = assay::cuda::thread_in_grid();
  if (point >= args.count) return;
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
        atomicAdd(&cell.re, product * args.strengths[point].re);
        atomicAdd(&cell.im, product * args.strengths[point].im);
      }
    }
  }
}

struct Mine {
  static constexpr assay::About about{.idea = "one thread per point, with atomic adds"};

  // Declares the workspace size by making the same allocations as run.
  template <class T>
  static assay::Span<T> reserve(const assay::Spread::Args<T>& args, assay::Context& context) {
    return context.workspace.take<T>(args.table.size());
  }

  template <class T>
  static void run(const assay::Spread::Args<T>& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const assay::Span<T> table = reserve(args, context);
    stream.copy(table, args.table.data());  // The table is in host memory.
    stream.zero(args.grid);
    for (int vector = 0; vector < args.vectors; ++vector) {
      auto one = args.vector(vector);
      one.table = {table.data(), table.size()};
      stream.launch(add_points<T>, assay::cuda::thread_per_item(args.count), one);
    }
  }
};
ASSAY_VARIANT(assay::Spread, Mine)
