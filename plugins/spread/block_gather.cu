// Block-gather (cuFINUFFT's method 4), with its bugs fixed.
//
// Idea    A block owns an unpadded 8^3 piece of the grid in shared memory. A thread takes a point
//         from the piece's own bins or its ghost bins, clips the stencil to the piece, and adds it
//         with shared atomics. A piece with many points is split among several blocks, and
//         more finely if there are too few points to fill the GPU otherwise.
// Bytes   Workspace: one index per point. cuFINUFFT lists each point 8 times; here the blocks read
//         their neighbours' bins in place. A point is still fetched by every piece near it.
// Limits  3D, and fewer than 2^32 points.
#include "common/atomics.cuh"
#include "common/gather.hpp"
#include "common/subproblems.cuh"

#include <cub/block/block_scan.cuh>

#include <bit>

namespace spread {
namespace {

constexpr int block_threads = 128;
constexpr int min_part_points = 8;
constexpr int max_part_points = 4096;
constexpr int wanted_blocks = 4096;
constexpr int max_sources = GatherAxis::most * GatherAxis::most * GatherAxis::most;
constexpr int sources_per_thread = ceil_div(max_sources, block_threads);

struct PieceLoad {
  __device__ Index in(Index bin) const { return offsets[bin + 1] - offsets[bin]; }

  __device__ std::int64_t operator()(Index index) const {
    const Piece piece = gather.piece(index);
    std::int64_t points = 0;
    for (int i = 0; i < piece.source_count(); ++i) points += in(piece.source(i, gather.bins).bin);
    return points;
  }

  Gather gather;
  const Index* offsets;
};

/// A piece in shared memory. The pitches spread a bin's 4^3 cells evenly over the banks.
template <class T>
struct PieceSums {
  static constexpr int row_pitch = 12;
  static constexpr int plane_pitch = 112;
  static constexpr int size = piece_side * plane_pitch;
  __device__ static int at(int x, int y, int z) { return z * plane_pitch + y * row_pitch + x; }

  T re[size];
  T im[size];
};

/// Iterates over a clipped stencil's weights along one axis, from the unclipped end. From the other
/// end, all the lanes would contend for the same cells.
struct Walk {
  __device__ Walk(int from, int to)
      : begin(from > 0 ? to - 1 : from), end(from > 0 ? from - 1 : to), step(from > 0 ? -1 : 1) {}

  int begin, end, step;
};

template <int N, class T>
__device__ void add_clipped(const ClippedStencil<T>& stencil, const Kernel<T>& kernel,
                            Complex<T> strength, PieceSums<T>& sums) {
  T weights[3][N];
  kernel.template evaluate<3, N>(stencil.lead, weights);

  // Constant indices keep the innermost weights in registers, which is 1.5x faster on an H100.
  constexpr int longest = N < piece_side ? N : piece_side;
  const int count = stencil.to[0] - stencil.from[0];
  T along_x[longest];
#pragma unroll
  for (int i = 0; i < longest; ++i) along_x[i] = weights[0][min(stencil.from[0] + i, N - 1)];

  const Walk y(stencil.from[1], stencil.to[1]);
  const Walk z(stencil.from[2], stencil.to[2]);
#pragma unroll 1
  for (int k = z.begin; k != z.end; k += z.step) {
#pragma unroll 1
    for (int j = y.begin; j != y.end; j += y.step) {
      const T across = weights[2][k] * weights[1][j];
      const int row =
          sums.at(stencil.first[0] + stencil.from[0], stencil.first[1] + j, stencil.first[2] + k);
#pragma unroll
      for (int i = 0; i < longest; ++i) {
        if (i >= count) break;
        const T weight = across * along_x[i];
        atomicAdd(&sums.re[row + i], strength.re * weight);
        atomicAdd(&sums.im[row + i], strength.im * weight);
      }
    }
  }
}

template <class T, int N>
__global__ void __launch_bounds__(block_threads)
    gather_into_piece(PieceLoad load, SubproblemList subproblems, int part_points,
                      const Index* order, Points<T> points,
                      const __grid_constant__ Kernel<T> kernel, const Complex<T>* strengths,
                      Complex<T>* grid) {
  if (!subproblems.has(blockIdx.x)) return;
  strengths += blockIdx.y * points.count;
  grid += blockIdx.y * points.grid_cells();
  using Scan = cub::BlockScan<std::int64_t, block_threads>;
  __shared__ typename Scan::TempStorage scan;
  __shared__ std::int64_t starts[sources_per_thread * block_threads];
  __shared__ PieceSums<T> sums;
  const Subproblem mine = subproblems.items[blockIdx.x];
  const Piece piece = load.gather.piece(mine.owner);

  // Concatenate the source bins, so that every thread has a point however full each bin is.
  std::int64_t counts[sources_per_thread];
  std::int64_t total = 0;
  for (int i = 0; i < sources_per_thread; ++i) {
    const int source = threadIdx.x * sources_per_thread + i;
    counts[i] =
        source < piece.source_count() ? load.in(piece.source(source, load.gather.bins).bin) : 0;
  }
  Scan(scan).ExclusiveSum(counts, counts, total);
  for (int i = 0; i < sources_per_thread; ++i) {
    starts[threadIdx.x * sources_per_thread + i] = counts[i];
  }
  for (int i = threadIdx.x; i < sums.size; i += block_threads) sums.re[i] = sums.im[i] = 0;
  __syncthreads();

  const std::int64_t begin = std::int64_t{mine.part} * part_points;
  const std::int64_t end = min(begin + part_points, total);
  int at = 0;
  for (std::int64_t listed = begin + threadIdx.x; listed < end; listed += block_threads) {
    while (at + 1 < piece.source_count() && starts[at + 1] <= listed) ++at;
    const Source source = piece.source(at, load.gather.bins);
    const Index point = order[load.offsets[source.bin] + (listed - starts[at])];
    const ClippedStencil<T> stencil(points, kernel.width(), point, source);
    if (!stencil.empty()) add_clipped<N>(stencil, kernel, strengths[point], sums);
  }
  __syncthreads();

  for (int i = threadIdx.x; i < piece_cells; i += block_threads) {
    const int x = i % piece_side;
    const int y = i / piece_side % piece_side;
    const int z = i / piece_side / piece_side;
    if (x >= piece.axes[0].extent() || y >= piece.axes[1].extent() || z >= piece.axes[2].extent()) {
      continue;
    }
    add_to_grid(
        grid + piece.axes[0].corner() + x +
            row_offset(points.cells, piece.axes[1].corner() + y, piece.axes[2].corner() + z),
        Complex<T>{sums.re[sums.at(x, y, z)], sums.im[sums.at(x, y, z)]});
  }
}

/// Returns the maximum number of pieces that read any one bin.
int max_readers(const Gather& gather) {
  int readers = 1;
  for (int axis = 0; axis < 3; ++axis)
    readers *= max_readers_along(gather.cells[axis], gather.width);
  return readers;
}

/// Returns the points that one block takes, out of `reads` by all the pieces for each vector. Wide
/// stencils contend for the same cells, so a GPU with blocks to spare leaves most threads idle.
int part_points_for(std::int64_t reads, int vectors) {
  const std::int64_t share = reads / ceil_div(wanted_blocks, vectors);
  return static_cast<int>(std::bit_ceil<std::uint64_t>(
      std::clamp<std::int64_t>(share, min_part_points, max_part_points)));
}

struct Plan {
  template <class T>
  Plan(const Args<T>& args, assay::Workspace& workspace)
      : gather(args),
        sorted(gather.bins, args.count, workspace),
        reads(args.count * max_readers(gather)),
        part_points(part_points_for(reads, args.vectors)),
        subproblems(gather.pieces.count(), reads, part_points, workspace) {}

  PieceLoad load() const { return {gather, sorted.offsets.values.data()}; }

  Gather gather;
  BinnedOrder sorted;
  std::int64_t reads;
  int part_points;
  Subproblems subproblems;
};

struct BlockGather {
  static constexpr assay::About about{
      .idea = "one block per unpadded piece of the grid gathers nearby points"};

  template <class T>
  static void supports(const Args<T>& args, Context& /*context*/) {
    require_gatherable(args);
  }

  template <class T>
  static Plan reserve(const Args<T>& args, Context& context) {
    return {args, context.workspace};
  }

  template <class T>
  static void prepare(const Args<T>& args, Context& context) {
    const Stream stream(context.stream);
    const Plan plan = reserve(args, context);
    plan.sorted.sort(args, stream);
    plan.subproblems.cut(plan.load(), stream);
  }

  template <class T>
  static void run(const Args<T>& args, Context& context) {
    const Stream stream(context.stream);
    const Plan plan = reserve(args, context);
    stream.zero(args.grid);
    for_each_group(args.vectors, max_launch_vectors, [&](int first, int vectors) {
      const Args<T> one = args.vector(first);
      with_padded_width(args.width, [&](auto padded) {
        stream.launch(
            gather_into_piece<T, padded()>,
            {.blocks = plan.subproblems.most(), .threads = block_threads, .blocks_y = vectors},
            plan.load(), plan.subproblems.list(), plan.part_points, plan.sorted.order.data(),
            Points<T>(args), Kernel<T>(args), one.strengths.data(), one.grid.data());
      });
    });
  }
};

}  // namespace
}  // namespace spread
ASSAY_VARIANT(assay::Spread, spread::BlockGather)
