// Sums stay in registers while a warp sweeps a column of the grid.
//
// Idea    Prepare sorts the points by column and first plane. A warp takes a fixed run of them, so
//         clusters spread over the GPU and empty space costs nothing. Each lane holds a few lines
//         of the column, w planes deep. For 32 points at a time, a lane evaluates one point's
//         weights into shared memory; then every lane adds every point, with broadcast loads and
//         FMAs. When the points move on, the planes left behind go to the grid by atomic adds.
// Bytes   Workspace: d + 1 words per point, and one offset per plane of each column. Run reads the
//         records in sorted order, and the strengths in the caller's order.
// Limits  Fewer than 2^32 points. FMAs on the zero padding are the main cost: at w = 7 a stencil
//         covers 49 of a column's 128 lines.
#include "common/counting_sort.cuh"
#include "common/sweep_kernel.cuh"

namespace spread {
namespace {

template <class T, int D>
struct RecordSorter {
  __device__ Index bin(std::int64_t point) const {
    const auto cell = [&](int axis) { return points.origin(axis, point).cell; };
    return order.key(cell(0), D == 3 ? cell(1) : 0, D > 1 ? cell(D - 1) : 0);
  }

  __device__ void place(std::int64_t point, Index slot) const {
    Record<T, D> record;
#pragma unroll
    for (int axis = 0; axis < D; ++axis) record.edge[axis] = points.edge(axis, point);
    record.point = static_cast<Index>(point);
    records[slot] = record;
  }

  Points<T> points;
  SweepOrder order;
  Record<T, D>* records;
};

template <class T>
SweepOrder order_of(const Args<T>& args, const Context& context) {
  return sweep_order(args, static_cast<int>(context.option("segment_bits")));
}

template <class T, int D>
struct Plan {
  Plan(const Args<T>& args, Context& context)
      : order(order_of(args, context)),
        records(context.workspace.take<Record<T, D>>(args.count)),
        offsets(order.key_count(), context.workspace) {}

  SweepOrder order;
  Span<Record<T, D>> records;
  Offsets offsets;
};

/// Shortens the runs if there are too few points to fill every multiprocessor with warps.
int run_points_for(std::int64_t count, const Context& context) {
  const std::int64_t warps = 16 * assay::cuda::attribute(cudaDevAttrMultiProcessorCount);
  const std::int64_t batches = std::max<std::int64_t>(count / warps / warp_threads, 1);
  return static_cast<int>(std::min(batches * warp_threads, context.option("run_points")));
}

struct RegisterSweep {
  static constexpr assay::About about{.idea = "a warp sweeps a column with its sums in registers"};
  static constexpr assay::Option options[] = {
      {"run_points", 1024, 32, 1 << 20, "the maximum number of points per warp"},
      {"segment_bits", 7, 0, 12, "log2 of the number of planes per column segment"}};

  template <class T>
  static void supports(const Args<T>& args, Context& context) {
    require_indexable(args.count);
    require_countable(order_of(args, context).key_count());
  }

  template <class T>
  static void reserve(const Args<T>& args, Context& context) {
    with_constant<1, 3>(args.dims, [&](auto dims) { Plan<T, dims()>{args, context}; });
  }

  template <class T>
  static void prepare(const Args<T>& args, Context& context) {
    with_constant<1, 3>(args.dims, [&](auto dims) {
      const Plan<T, dims()> plan(args, context);
      counting_sort(RecordSorter<T, dims()>{Points<T>(args), plan.order, plan.records.data()},
                    args.count, plan.offsets, Stream(context.stream));
    });
  }

  template <class T>
  static void run(const Args<T>& args, Context& context) {
    const Stream stream(context.stream);
    const int run_points = run_points_for(args.count, context);
    stream.zero(args.grid);
    with_dims_and_width(args, [&](auto dims, auto width) {
      const Plan<T, dims()> plan(args, context);
      for_each_vector(args, [&](const Args<T>& one) {
        const std::int64_t warps =
            ceil_div<std::int64_t>(args.count, run_points) * Footprint<T, dims(), width()>::slabs;
        stream.launch(
            sweep<T, dims(), width()>,
            {ceil_div<std::int64_t>(warps, sweep_block_warps), sweep_block_warps * warp_threads},
            Span<const Record<T, dims()>>(plan.records.data(), args.count), run_points,
            Points<T>(args), Kernel<T>(args), one.strengths.data(), one.grid.data());
      });
    });
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::RegisterSweep)
