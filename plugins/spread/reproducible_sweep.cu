// This is tensor_sweep with each cell's additions in a fixed order, so every run gives the same
// bits.
//
// Idea    The sort is stable and the runs are fixed, so each window's sums are reproducible.
//         Columns are coloured so that those of one colour do not overlap, with one launch per
//         colour. Runs that share a column overlap only in their last windows. Those are stored in
//         the workspace as carries, and added in order afterwards. All this uses a padded grid,
//         where colours cannot meet across a periodic boundary, and which is then folded onto the
//         caller's grid.
// Bytes   Workspace: that of tensor_sweep, a padded grid, and up to 16 bytes of carries per point.
//         Vectors share their launches as far as their padded grids and carries fit in 16 MiB.
// Limits  The bits depend on the options, the GPU's instructions and the order of the points.
#include "tensor/plan.cuh"

#include <cub/thread/thread_search.cuh>

namespace spread::tensor {
namespace {

using assay::cuda::grid_stride;
using assay::cuda::thread_per_item;

constexpr int carry_threads = 64;
constexpr std::int64_t max_group_bytes = 16 << 20;

__global__ void find_colours(const Index* sorted_keys, int count, std::int64_t keys_of_colour,
                             Span<int> starts) {
  for (auto colour : grid_stride(starts.size())) {
    starts[colour] = cub::LowerBound(sorted_keys, count, colour * keys_of_colour);
  }
}

/// A thread follows one cell of the window through all the runs that end in one column.
template <class T>
__global__ void add_carries(const __grid_constant__ Sweep<T> job, Extent window) {
  const int cells = static_cast<int>(window.volume());
  const int runs = ceil_div(job.range[1] - job.range[0], job.run_points);
  const std::int64_t earlier_runs = blockIdx.y * ceil_div(job.count, job.run_points);
  const Place* __restrict__ places = job.carry_places + earlier_runs;
  const Complex<T>* __restrict__ carries = job.carries + earlier_runs * cells;
  for (auto item : grid_stride(std::int64_t{runs} * cells)) {
    const auto first = static_cast<int>(item / cells);
    const auto cell = static_cast<int>(item % cells);
    const Place column = places[first];
    const auto in_column = [&](Place place) { return place.x == column.x && place.y == column.y; };
    if (first > 0 && in_column(places[first - 1])) continue;

    const Extent& extent = job.target.extent;
    Complex<T>* line = job.target.cells + blockIdx.y * extent.volume() + column.x +
                       cell % window.x +
                       std::int64_t{column.y + cell / window.x % window.y} * extent.x;
    const auto plane_of = [&](Place place) {
      return place.z + ((cell / window.x / window.y - place.z) & (window.z - 1));
    };
    int plane = plane_of(column);
    Complex<T> sum{0, 0};
    const auto flush = [&] {
      Complex<T>& to = line[std::int64_t{plane} * extent.y * extent.x];
      if (sum.re != 0 || sum.im != 0) to = {to.re + sum.re, to.im + sum.im};
      sum = {0, 0};
    };

    // A cluster puts thousands of runs in one column, so several are fetched at once.
    constexpr int ahead = 8;
    bool more = true;
    for (int run = first; more; run += ahead) {
      Place place[ahead];
      Complex<T> carry[ahead];
#pragma unroll
      for (int i = 0; i < ahead; ++i) {
        place[i] = places[min(run + i, runs - 1)];
        carry[i] = carries[std::int64_t{min(run + i, runs - 1)} * cells + cell];
      }
#pragma unroll
      for (int i = 0; i < ahead; ++i) {
        more = more && run + i < runs && in_column(place[i]);
        if (!more) break;
        if (plane_of(place[i]) != plane) flush();
        plane = plane_of(place[i]);
        sum = {sum.re + carry[i].re, sum.im + carry[i].im};
      }
    }
    flush();
  }
}

/// Each cell of the grid is the sum of its images in the padded one.
template <class T>
__global__ void fold(Target<T> padded, Target<T> grid) {
  const Extent& n = grid.extent;
  const Extent& from = padded.extent;
  const Complex<T>* images = padded.cells + blockIdx.y * from.volume();
  for (auto i : grid_stride(n.volume())) {
    const std::int64_t row = i / n.x;
    Complex<T> sum{0, 0};
    for (auto z = row / n.y; z < from.z; z += n.z) {
      for (auto y = row % n.y; y < from.y; y += n.y) {
        for (auto x = i - row * n.x; x < from.x; x += n.x) {
          const Complex<T> image = images[(z * from.y + y) * from.x + x];
          sum = {sum.re + image.re, sum.im + image.im};
        }
      }
    }
    grid.cells[blockIdx.y * n.volume() + i] = sum;
  }
}

template <class T>
struct OrderedPlan : Plan<T> {
  using Plan<T>::layout;

  OrderedPlan(const Args<T>& args, Context& context)
      : Plan<T>(args, context, true), window(layout.kernel.windows.size) {
    const std::int64_t window_bytes = window.volume() * sizeof(Complex<T>);
    const std::int64_t max_runs =
        std::max(layout.chunk_points * std::int64_t{16}, std::int64_t{16} << 20) / window_bytes;
    const auto rounds = ceil_div(ceil_div<std::int64_t>(layout.chunk_points, max_runs),
                                 std::int64_t{layout.kernel.threads});
    run_points = std::max(layout.run_points, static_cast<int>(rounds) * layout.kernel.threads);

    const int runs = ceil_div(layout.chunk_points, run_points);
    const Extent cells = extent_of(args);
    padded.extent = {ceil_div(cells.x + window.x - 1, 4) * 4, cells.y + window.y - 1,
                     cells.z + window.z - 1};
    carried_cells = runs * window.volume();
    const std::int64_t vector_bytes = (padded.extent.volume() + carried_cells) * sizeof(Complex<T>);
    if (layout.chunks <= 1 && !this->bucketed) {
      group = static_cast<int>(std::clamp<std::int64_t>(
          max_group_bytes / vector_bytes, 1, std::min(args.vectors, max_launch_vectors)));
    }
    padded.cells = context.workspace.take<Complex<T>>(group * padded.extent.volume()).data();
    carries = context.workspace.take<Complex<T>>(group * carried_cells);
    carry_places = context.workspace.take<Place>(group * runs);
    colour_starts = context.workspace.take<int>(layout.chunks * (layout.keys.colours() + 1));
  }

  Span<int> colours_of(std::size_t chunk) const {
    const int size = layout.keys.colours() + 1;
    return {colour_starts.data() + chunk * size, size};
  }

  Extent window;
  int run_points;
  std::int64_t carried_cells;  ///< For one vector.
  /// The vectors that share a launch. The layout assumes one, so that the others do not change a
  /// vector's bits.
  int group = 1;
  Target<T> padded;
  Span<Complex<T>> carries;
  Span<Place> carry_places;
  Span<int> colour_starts;
};

struct ReproducibleSweep {
  static constexpr assay::About about{
      .idea = "tensor_sweep in a fixed order, one launch per colour of columns",
      .deterministic = true};
  static constexpr assay::Option options[] = {windows_option, run_option, cached_option,
                                              chunk_option};

  template <class T>
  static void supports(const Args<T>& args, Context& context) {
    Layout<T>(args, context, true).require_supported(args);
  }

  template <class T>
  static OrderedPlan<T> reserve(const Args<T>& args, Context& context) {
    return {args, context};
  }

  template <class T>
  static void prepare(const Args<T>& args, Context& context) {
    const Stream stream(context.stream);
    const OrderedPlan<T> plan(args, context);
    for (std::size_t i = 0; i < plan.chunks.size(); ++i) {
      plan.chunks[i].sort(args, plan.layout.keys, plan.scratch, stream, [&](const Index* keys) {
        stream.launch(find_colours, thread_per_item(plan.colours_of(i).size()), keys,
                      plan.chunks[i].count(), plan.layout.keys.keys_of_colour(),
                      plan.colours_of(i));
      });
    }
  }

  template <class T>
  static void run(const Args<T>& args, Context& context) {
    const Stream stream(context.stream);
    const OrderedPlan<T> plan(args, context);
    for_each_group(args.vectors, plan.group, [&](int first, int vectors) {
      const Args<T> one = args.vector(first);
      auto carry_shape =
          thread_per_item(std::min<std::int64_t>(plan.carried_cells, 1 << 20), carry_threads);
      auto fold_shape = thread_per_item(one.grid.size());
      carry_shape.blocks_y = fold_shape.blocks_y = vectors;
      stream.zero(Span(plan.padded.cells, vectors * plan.padded.extent.volume()));
      for (std::size_t i = 0; i < plan.chunks.size(); ++i) {
        Sweep<T> job = plan.chunks[i].sweep_of(one, plan.scratch, stream);
        job.run_points = plan.run_points;
        job.target = plan.padded;
        job.carries = plan.carries.data();
        job.carry_places = plan.carry_places.data();
        for (int colour = 0; colour < plan.layout.keys.colours(); ++colour) {
          job.range = &plan.colours_of(i)[colour];
          plan.layout.launch(job, one, stream, vectors);
          stream.launch(add_carries<T>, carry_shape, job, plan.window);
        }
      }
      stream.launch(fold<T>, fold_shape, plan.padded, Target<T>{one.grid.data(), extent_of(one)});
    });
  }
};

}  // namespace
}  // namespace spread::tensor
ASSAY_VARIANT(assay::Spread, spread::tensor::ReproducibleSweep)
