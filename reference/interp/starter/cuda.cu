// A variant of interp. <assay/interp/contract.hpp> defines the arguments and the result.
#include <assay/cuda/launch.cuh>
#include <assay/interp/contract.hpp>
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
__device__ void read_point(const assay::Interp::Args<T>& interp, std::int64_t point) {
  const assay::Spread::Args<T>& args = interp.spread;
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
  for (int vector = 0; vector < args.vectors; ++vector) {
    double re = 0, im = 0;
    for (int k = 0; k < (args.dims > 2 ? args.width : 1); ++k) {
      for (int j = 0; j < (args.dims > 1 ? args.width : 1); ++j) {
        for (int i = 0; i < args.width; ++i) {
          const double product = weights[0][i] * weights[1][j] * weights[2][k];
          const auto value = interp.values_of(vector)[cells[0][i] + cells[1][j] + cells[2][k]];
          re += product * value.re;
          im += product * value.im;
        }
      }
    }
    interp.result_of(vector)[point] = {static_cast<T>(re), static_cast<T>(im)};
  }
}

template <class T>
__global__ void read_points(assay::Interp::Args<T> args) {
  for (auto point : assay::cuda::grid_stride(args.spread.count)) read_point(args, point);
}

struct Mine {
  static constexpr assay::About about{.idea = "one thread per point", .deterministic = true};

  // Declares the workspace size by making the same allocations as run.
  template <class T>
  static assay::Span<T> reserve(const assay::Interp::Args<T>& args, assay::Context& context) {
    return context.workspace.take<T>(args.spread.table.size());
  }

  template <class T>
  static void run(assay::Interp::Args<T> args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const assay::Span<T> table = reserve(args, context);
    stream.copy(table, args.spread.table.data());  // The table is in host memory.
    args.spread.table = {table.data(), table.size()};
    stream.launch(read_points<T>, assay::cuda::thread_per_item(args.spread.count), args);
  }
};
ASSAY_VARIANT(assay::Interp, Mine)
