// A CPU interpolator that takes the points in the order of their bins.
//
// Idea    Neighbours in the sorted order read the same cells, which stay in the cache. A thread
//         adds up a stencil's rows in vector registers, each times its weight across the other
//         axes, and applies the weights along x once, at the end. All the vectors share a point's
//         weights.
// Bytes   Workspace: two indices and the coordinates per point.
// Limits  Fewer than 2^32 points. A stencil at the periodic boundary in x is copied row by row.
#include "../spread/common/host_sort.hpp"
#include "../spread/common/vector_row.hpp"

#include <assay/cpu/vector_bits.hpp>

#include <assay/interp/contract.hpp>

namespace spread {
namespace {

constexpr std::int64_t task_points = 2048;
constexpr int results_ahead = 16;

template <class T>
Bins interp_bins(const Args<T>& args) {
  return {args, for_dims(args.dims, {4096, 1, 1}, {64, 64, 1}, {16, 16, 16})};
}

template <class T>
struct SortedEdges {
  SortedEdges(const Args<T>& args, assay::Workspace& workspace)
      : sorted(interp_bins(args), args.count, workspace),
        edges(workspace.take<T>(args.points.size())) {}

  HostOrder sorted;
  Span<T> edges;
};

/// Rows are read N cells long, and the cells past the stencil have zero weights.
template <class T, int D, int N, int Bytes>
Complex<T> sum_rows(const Args<T>& args, const RowStencil<T, D, N, Bytes>& stencil,
                    const Complex<T>* grid) {
  VectorRow<T, N, Bytes> sums;
  const auto for_each_row = [&](auto add) {
    for (int k = 0; k < reach(2, D, args.width); ++k) {
      const int z = wrap(stencil.first[2] + k, args.cells[2]);
      for (int j = 0; j < reach(1, D, args.width); ++j) {
        add(grid + row_offset(args.cells, wrap(stencil.first[1] + j, args.cells[1]), z),
            stencil.across(j, k));
      }
    }
  };
  const int x = stencil.first[0];
  if (x + N <= args.cells[0]) {
    for_each_row([&](const Complex<T>* row, T weight) { sums.add(row + x, weight); });
  } else {
    for_each_row([&](const Complex<T>* row, T weight) {
      Complex<T> wrapped[N] = {};
      for (int i = 0; i < args.width; ++i) wrapped[i] = row[wrap(x + i, args.cells[0])];
      sums.add(wrapped, weight);
    });
  }
  return sums.dot(stencil.along_x);
}

template <int D, int N, int Bytes, class T>
void read_run(const assay::Interp::Args<T>& args, const PairedKernel<T>& kernel,
              Span<const Index> points, const T* edges) {
  const Args<T>& shape = args.spread;
  const std::int64_t cells = args.values.size() / shape.vectors;
  for (std::int64_t slot = 0; slot < points.size(); ++slot) {
    __builtin_prefetch(&args.result[points[std::min(slot + results_ahead, points.size() - 1)]], 1);
    const RowStencil<T, D, N, Bytes> stencil(kernel, edges + slot * D, shape.cells);
    for (int vector = 0; vector < shape.vectors; ++vector)
      args.result_of(vector)[points[slot]] =
          sum_rows(shape, stencil, args.values.data() + vector * cells);
  }
}

struct SortedInterp {
  static constexpr assay::About about{
      .idea = "threads take sorted points, and add a stencil's rows in vector registers",
      .deterministic = true};
  static constexpr assay::Option options[] = {assay::cpu::vector_bits_option};

  template <class T>
  static void supports(const assay::Interp::Args<T>& args, Context& /*context*/) {
    require_indexable(args.spread.count);
    require_countable(interp_bins(args.spread).count());
  }

  template <class T>
  static SortedEdges<T> reserve(const assay::Interp::Args<T>& args, Context& context) {
    return {args.spread, context.workspace};
  }

  template <class T>
  static void prepare(const assay::Interp::Args<T>& args, Context& context) {
    const SortedEdges<T> plan = reserve(args, context);
    plan.sorted.sort(args.spread, plan.edges.data());
  }

  template <class T>
  static void run(const assay::Interp::Args<T>& args, Context& context) {
    const SortedEdges<T> plan = reserve(args, context);
    const PairedKernel<T> kernel(args.spread);
    const auto vector_bits = static_cast<int>(context.option("vector_bits"));
    const Span<const Index> all = plan.sorted.all();
#pragma omp parallel for schedule(dynamic) if (all.size() > task_points)
    for (std::int64_t begin = 0; begin < all.size(); begin += task_points) {
      const Span<const Index> points(all.data() + begin, std::min(task_points, all.size() - begin));
      with_vector_rows(args.spread, vector_bits, [&]<int D, int N, int Bytes>() {
        read_run<D, N, Bytes>(args, kernel, points, &plan.edges[begin * D]);
      });
    }
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Interp, spread::SortedInterp)
