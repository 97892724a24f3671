// A window of the grid stays in registers, and tensor cores add the points.
//
// Idea    Prepare sorts the points by window. A block takes a fixed run of them, so clusters spread
//         over the GPU and empty space costs nothing. For 32 points at a time, a lane evaluates one
//         point's weights into shared memory; then the warp adds eight points at a time, as matrix
//         products. The planes that the window leaves behind go to the grid by atomic adds.
//         Strengths reach the sorted order through buckets that fit the cache. Small problems are
//         not sorted at all.
// Bytes   Workspace: 31 bytes per point in 3D f32, and 55 in f64.
// Limits  Atomic adds come in any order, so the low bits vary. Compute capability 9.0 has the
//         instructions; on older GPUs the kernel is correct but slow.
#include "tensor/plan.cuh"
#include "tensor/unsorted.cuh"

#include <optional>

namespace spread::tensor {
namespace {

struct TensorSweep {
  static constexpr assay::About about{
      .idea = "tensor cores add sorted points to a window in registers"};
  static constexpr assay::Option options[] = {
      {"unsorted_kib", 128 << 10, 0, std::int64_t{1} << 40,
       "skip the sort if all the stencils together touch less memory than this; the "
       "widest in 3D may touch twice as much"},
      {"unsorted_points", 1 << 14, 0, std::int64_t{1} << 40,
       "sort if more points than this could contend for a row of cells; f64 counts double, and "
       "so do the widest stencils in 3D"},
      windows_option,
      run_option,
      cached_option,
      chunk_option};

  template <class T>
  static bool sorts(const Args<T>& args, const Context& context) {
    // A tight cluster has about 8 more rows on each axis than a stencil, so narrow ones meet less.
    double contending = args.count * cell_parts<T>;
    for (int axis = 1; axis < args.dims; ++axis)
      contending *= std::min(2.0 * args.width / std::min(args.width + 8, args.cells[axis]), 1.0);
    // A row of a stencil touches about a sector more than it fills.
    const double rows = std::pow(args.width, args.dims - 1);
    const double bytes = args.strengths.size() * rows * (args.width * sizeof(Complex<T>) + 32);
    // The largest windows take a while even on a few points, but the largest stencils also queue
    // longest in a cluster.
    const double bulk = std::sqrt(std::max(rows * cell_parts<T> / 128, 1.0));
    return contending * bulk > context.option("unsorted_points") ||
           bytes > 1024 * bulk * context.option("unsorted_kib");
  }

  template <class T>
  static void supports(const Args<T>& args, Context& context) {
    if (sorts(args, context)) Layout<T>(args, context, false).require_supported(args);
  }

  template <class T>
  static std::optional<Plan<T>> reserve(const Args<T>& args, Context& context) {
    if (!sorts(args, context)) return std::nullopt;
    return Plan<T>(args, context, false);
  }

  template <class T>
  static void prepare(const Args<T>& args, Context& context) {
    if (const auto plan = reserve(args, context)) plan->sort(args, Stream(context.stream));
  }

  template <class T>
  static void run(const Args<T>& args, Context& context) {
    const Stream stream(context.stream);
    const auto plan = reserve(args, context);
    if (!plan) {
      stream.zero(args.grid);
      return add_unsorted(args, stream);
    }
    for_each_group(args.vectors, plan->layout.group, [&](int first, int vectors) {
      const Args<T> one = args.vector(first);
      stream.zero(Span(one.grid.data(), one.grid.size() * vectors));
      for (const SortedPoints<T>& chunk : plan->chunks) {
        Sweep<T> job = chunk.sweep_of(one, plan->scratch, stream);
        job.run_points = std::max(plan->layout.run_points, plan->layout.kernel.threads);
        job.share_bits = std::ilogb(job.run_points / plan->layout.run_points);
        job.target = {one.grid.data(), job.cells};
        plan->layout.launch(job, one, stream, vectors, 1 << job.share_bits);
      }
    });
  }
};

}  // namespace
}  // namespace spread::tensor
ASSAY_VARIANT(assay::Spread, spread::tensor::TensorSweep)
