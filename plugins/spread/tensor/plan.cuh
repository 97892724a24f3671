// Code shared by the variants of spread and interp that sweep sorted points: the options, the
// choice of kernel, and the sorted points.
#pragma once

#include "sorted_points.cuh"

#include <vector>

namespace spread::tensor {

inline constexpr assay::Option windows_option{
    "windows", 0, 0, 2, "1 for narrow windows, 2 for broad; 0 chooses by point density"};
inline constexpr assay::Option run_option{"run_points", 0, 0, 1 << 20,
                                          "points per block; 0 chooses automatically"};
inline constexpr assay::Option cached_option{
    "cached_kib", 64 << 10, 0, std::int64_t{1} << 40,
    "a vector larger than this passes through buckets between the two orders of the points"};
inline constexpr assay::Option chunk_option{"chunk_points", max_chunk_points, 1 << 8,
                                            max_chunk_points,
                                            "the maximum number of points per sort"};

inline std::size_t max_shared_bytes() {
  return assay::cuda::attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
}

/// The chosen kernel, and how its work is divided.
template <class T, class Job = Sweep<T>>
struct Layout {
  /// One block per multiprocessor of an H100. This is a constant, so that the order of the sums
  /// does not depend on the device in use.
  static constexpr int wave_blocks = 132;

  Layout(const Args<T>& args, const Context& context, bool coloured)
      : chunks(ceil_div(args.count, context.option("chunk_points"))),
        chunk_points(chunks == 0 ? 0 : static_cast<int>(ceil_div(args.count, chunks))),
        group(coloured || chunks != 1 ? 1 : group_for(args, context)),
        density(chunk_points / static_cast<double>(extent_of(args).volume())),
        kernel(Job::kernel_for(args.dims, args.width, breadth_for(args, context, coloured))),
        run_points(run_points_for(args, context, coloured)),
        keys(kernel.windows, extent_of(args), segment_windows(), coloured) {}

  void require_supported(const Args<T>& args) const {
    if (keys.count() > std::numeric_limits<Index>::max()) {
      assay::unsupported("the grid makes ", keys.count(), " windows, needs fewer than 2^32");
    }
    if (kernel.shared_bytes > max_shared_bytes()) {
      assay::unsupported("at this width needs ", kernel.shared_bytes, " bytes of shared memory");
    }
    if (args.dims == 3 && args.cells[0] > 1 << 27) {
      assay::unsupported("got a 3D grid ", args.cells[0], " cells wide, needs at most 2^27");
    }
  }

  void launch(const Job& job, const Args<T>& args, Stream stream, int vectors = 1,
              int shares = 1) const {
    stream.launch(kernel.function,
                  {.blocks = std::int64_t{ceil_div(job.count, job.run_points)} * shares,
                   .threads = kernel.threads,
                   .shared_bytes = kernel.shared_bytes,
                   .blocks_y = vectors},
                  job, Kernel<T>(args));
  }

  std::int64_t chunks;
  int chunk_points;
  int group;  ///< The number of vectors that one launch takes.
  double density;
  SweepKernel<Job> kernel;
  int run_points;
  SweepKeys keys;

 private:
  /// Returns whether runs add to the grid at the same time, as a spread's do unless it has colours.
  static bool runs_contend(bool coloured) { return !coloured && std::is_same_v<Job, Sweep<T>>; }

  /// Vectors go together while their grids and strengths fit the cache. So they do if their points
  /// reach so few cells that missing the cache costs less than more launches would.
  static int group_for(const Args<T>& args, const Context& context) {
    const auto cells = static_cast<double>(extent_of(args).volume());
    const double reached = args.count * std::pow(args.width, args.dims - 1) * (args.width + 3);
    const double bytes = (args.count + std::min(cells, 4 * reached)) * sizeof(Complex<T>);
    const double cached = 1024.0 * std::min<std::int64_t>(context.option("cached_kib"), 24 << 10);
    const auto most =
        static_cast<int>(std::clamp(std::min(cached / (bytes + 1), 0x1p30 / cells), 1.0, 0x1p15));
    return args.vectors <= most ? std::max(args.vectors, 1)
                                : ceil_div(args.vectors, ceil_div(args.vectors, most));
  }

  double window_points(const Windows& windows) const {
    return density * static_cast<double>(windows.step.volume());
  }

  Breadth breadth_for(const Args<T>& args, const Context& context, bool coloured) const {
    if (const std::int64_t asked = context.option("windows")) {
      return asked == 1 ? Breadth::narrow : Breadth::broad;
    }
    if (args.dims == 3) {
      // Points too sparse to share even a broad window only pay for its larger flush.
      if (density < 0.025 && runs_contend(coloured)) return Breadth::narrow;
      // Broad windows also need fewer colours.
      return density < 0.35 || (coloured && args.width > 5) ? Breadth::broad : Breadth::narrow;
    }
    const auto points = [&](Breadth breadth) {
      return window_points(Job::kernel_for(args.dims, args.width, breadth).windows);
    };
    // Where a spread adds scattered points directly, that is up to 1.7 times as fast as a broad
    // window.
    const bool scatters =
        args.dims == 1
            ? args.width <= 8
            : args.width <= max_scattered_width &&
                  (points(Breadth::narrow) + 0.5) * scattered_moves_in_2d(args.width) < 32;
    if (scatters && runs_contend(coloured)) return Breadth::narrow;
    return points(Breadth::narrow) < 12 && points(Breadth::broad) > 2 ? Breadth::broad
                                                                      : Breadth::narrow;
  }

  /// Each run ends by flushing a whole window, so it should span many windows. But the strengths
  /// and cells of all the running blocks must fit in the cache together, and a small problem must
  /// still fill the GPU.
  int run_points_for(const Args<T>& args, const Context& context, bool coloured) const {
    if (const std::int64_t asked = context.option("run_points")) return static_cast<int>(asked);
    const double to_fill = 1.0 * chunk_points * group / (wave_blocks * kernel.sm_blocks);
    const double least = runs_contend(coloured) ? uncontended_points() : 0;
    // A block moves its window for one point after another, so a few scattered points are done
    // sooner by blocks that are mostly idle. They fill half of each multiprocessor, or all of it
    // if it holds one. A few points that share a window stay together. With colours, each run
    // needs workspace.
    const double shortest = std::max(std::min(kernel.sm_blocks, 2) * to_fill, least);
    if (!coloured && shortest < kernel.threads) {
      return static_cast<int>(
          std::max(shortest, std::clamp(window_points(kernel.windows), 2.0, 8.0)));
    }
    // Density does not show a cluster, in which every run flushes the same cells. In 1D a long run
    // costs no cache, so there are only a few waves of them.
    const bool few_waves = args.dims == 1 && runs_contend(coloured);
    const double wanted = std::max(16 * window_points(kernel.windows), few_waves ? to_fill / 4 : 0);
    const double cached = std::clamp(32768.0 / sizeof(T) / kernel.sm_blocks, 256.0, 1024.0);
    const double points = std::max(least, std::min({wanted, cached, to_fill}));
    return std::max(static_cast<int>(std::lround(points / kernel.threads)), 1) * kernel.threads;
  }

  /// In a grid not much larger than a window, the runs' flushes queue for the same cells. A run of
  /// this length takes about as long as that queue.
  double uncontended_points() const {
    return std::min(std::sqrt(0.5 * density * kernel.windows.size.volume()), 1024.0);
  }

  int segment_windows() const {
    return static_cast<int>(
        std::min(1.5 * run_points / (window_points(kernel.windows) + 1e-9), 1e9));
  }
};

template <class T, class Job = Sweep<T>>
struct Plan {
  Plan(const Args<T>& args, Context& context, bool coloured)
      : layout(args, context, coloured),
        bucketed(layout.chunk_points * sizeof(Complex<T>) >
                     static_cast<std::uint64_t>(context.option("cached_kib")) << 10 &&
                 partition_shared_bytes <= max_shared_bytes()),
        scratch(layout.chunk_points, args.dims, bucketed, context.workspace) {
    for (std::int64_t begin = 0; begin < args.count; begin += layout.chunk_points) {
      const auto count = std::min<std::int64_t>(layout.chunk_points, args.count - begin);
      chunks.emplace_back(begin, static_cast<int>(count), args.dims, bucketed, context.workspace);
    }
  }

  void sort(const Args<T>& args, Stream stream) const {
    for (const SortedPoints<T>& chunk : chunks)
      chunk.sort(args, layout.keys, scratch, stream, [](Index*) {});
  }

  Layout<T, Job> layout;
  bool bucketed;
  SortScratch<T> scratch;
  std::vector<SortedPoints<T>> chunks;
};

}  // namespace spread::tensor
