// Counts eigenvalues at points chosen by a fit to the determinant (search.hpp).
//
// Idea    One GPU-wide sweep over a uniform grid replaces the top of the bisection tree. Each block
//         then owns consecutive eigenvalues, one per thread. In every round the block's probes are
//         divided among the unfinished eigenvalues, so the last few get many each. A few warps
//         evaluate the probes.
// Work    About 11 sweeps per eigenvalue for full f64 accuracy on a random matrix, where bisection
//         takes 53; a sweep is 3 flops per row. Workspace: linear in n.
// Limits  A block waits for its slowest eigenvalue, which in a graded matrix is one near zero.
#pragma once

#include "search.hpp"
#include "sections.cuh"

namespace bisection::fit {

inline constexpr int max_threads = 512;
/// Where a batch keeps the GPU busy, smaller blocks share a multiprocessor, so that one sweeps
/// while another waits for its slowest warp.
inline constexpr int busy_threads = 256;
/// In a busy GPU, this many eigenvalues between two points of the grid are taken for a cluster.
inline constexpr int grid_cluster = 24;
// On an H100, 8 warps with two chains per lane sweep 512 probes a sixth faster than 4 warps with
// four.
inline constexpr int max_sweepers = max_threads / 2 / warp_threads;

/// Where the fits would cost more than the sweeps that they save, returns the lanes per eigenvalue
/// of a plain search, and otherwise 0. The limits are from an H100.
template <class T>
int lanes_without_fits(const Args<T>& args, bool full, int multiprocessors) {
  if constexpr (sizeof(T) == 8) {
    return full && args.n < 96 ? 1 : 0;
  } else {
    // A warp per eigenvalue finds all the bits of an f32 in five sweeps.
    if (args.n < 2048 && args.values.size() <= 8 * multiprocessors) return warp_threads;
    const bool busy = full || (args.batch >= 2 * multiprocessors && args.capacity() >= 64);
    return busy && args.n < 160 ? 1 : 0;
  }
}

/// Divides a matrix's eigenvalues among blocks. For a range of values, only the device knows their
/// number.
struct Shares {
  __host__ __device__ bool is_busy() const { return wave == 1; }
  __host__ __device__ int blocks(int found, int most_values) const {
    const int needed = ceil_div(found, most_values);
    return max(ceil_div(needed, wave), 1) * wave;
  }
  __host__ __device__ int block_values(int found, int most_values) const {
    return ceil_div(found, blocks(found, most_values));
  }
  /// Returns the number of probes in a round, rounded up to whole warps of equal load.
  __host__ __device__ int probes(int unfinished) const {
    const int step = min(sweepers, 4) * warp_threads;
    return ceil_div(max(unfinished, min_probes), step) * step;
  }

  int wave;  ///< The number of blocks per matrix that fills the GPU.
  int max_blocks;
  int sweepers;  ///< The number of warps per block that evaluate probes.
  int min_probes;
};

template <class T>
struct Plan {
  Plan(const Args<T>& args, assay::Context& context) : framed(args, context.workspace) {
    const int multiprocessors = assay::cuda::attribute(cudaDevAttrMultiProcessorCount);
    shares.wave = max(multiprocessors / args.batch, 1);
    const int most_values = shares.is_busy() ? busy_threads : max_threads;
    shares.max_blocks = shares.blocks(args.capacity(), most_values);
    const int values = args.by_value ? min(args.capacity(), most_values)
                                     : shares.block_values(args.capacity(), most_values);
    full = args.batch >= 4 * multiprocessors;
    plain_lanes = lanes_without_fits(args, full, multiprocessors);
    threads =
        ceil_div(max(values, full ? 1 : max_sweepers * warp_threads), warp_threads) * warp_threads;
    shares.sweepers = min(threads / warp_threads, max_sweepers);
    shares.min_probes = full ? 1 : static_cast<int>(context.option("least_probes"));
    max_probes = shares.probes(threads);

    const std::int64_t blocks = shares.max_blocks > 1 ? block_count() : 0;
    grid = context.workspace.take<Probe<T>>(blocks * max_probes).data();
    tops = context.workspace.take<T>(blocks).data();
  }

  std::int64_t block_count() const { return std::int64_t{shares.max_blocks} * framed.args.batch; }

  Framed<T> framed;
  Shares shares{};
  bool full;  ///< Whether the batch alone fills the GPU.
  int plain_lanes;
  int threads;
  int max_probes;
  Probe<T>* grid;
  T* tops;  ///< Each block's largest value.
};

/// A block's part of a plan. If the limit on its threads is a variable, ptxas loads each f64 row of
/// a sweep only when it is needed, and a large matrix takes a fifth longer.
template <class T, int Threads>
struct Part {
  __device__ explicit Part(const Plan<T>& plan)
      : matrix(blockIdx.x / plan.shares.max_blocks),
        block(blockIdx.x % plan.shares.max_blocks),
        frame(plan.framed.frames[matrix]),
        blocks(plan.shares.blocks(frame.found(), Threads)),
        first(
            min(frame.first + block * plan.shares.block_values(frame.found(), Threads), frame.end)),
        end(min(first + plan.shares.block_values(frame.found(), Threads), frame.end)),
        block_probes(plan.shares.probes(plan.shares.block_values(frame.found(), Threads))),
        grid(plan.grid + static_cast<std::int64_t>(blockIdx.x - block) * plan.max_probes) {}

  int matrix;
  int block;
  Frame<T> frame;
  int blocks;
  int first;
  int end;
  int block_probes;  ///< The number of grid probes per block.
  Probe<T>* grid;
};

template <int K, class T>
__device__ void sweep_with(WarpSweep<T>& sweep, Probe<T>* probes, int count, int stride) {
  Chain<T> chains[K];
#pragma unroll
  for (int k = 0; k < K; ++k)
    chains[k].x = probes[min(k * stride + static_cast<int>(threadIdx.x), count - 1)].x;
  sweep.run(chains);
#pragma unroll
  for (int k = 0; k < K; ++k) {
    if (k * stride + threadIdx.x >= count) continue;
    Probe<T>& probe = probes[k * stride + threadIdx.x];
    probe.count = chains[k].changes;
    probe.log_size = log_size(chains[k].minor, chains[k].exponents);
  }
}

/// Evaluates the block's probes. There must be at most two per sweeping lane.
template <class T>
__device__ void sweep_probes(WarpSweep<T>& sweep, Probe<T>* probes, int count, int sweepers) {
  const int stride = sweepers * warp_threads;
  const int warp_first = threadIdx.x / warp_threads * warp_threads;
  if (warp_first >= min(stride, count)) return;
  if (warp_first + stride >= count) {
    sweep_with<1>(sweep, probes, count, stride);
  } else {
    sweep_with<2>(sweep, probes, count, stride);
  }
}

template <class T, int Threads>
__global__ void __launch_bounds__(max_threads, 1) sweep_grid(const __grid_constant__ Plan<T> plan) {
  const Part<T, Threads> part(plan);
  const Interval<T> all = part.frame.all;
  if (part.block >= part.blocks || part.frame.found() == 0) return;
  Probe<T>* const probes = part.grid + part.block * part.block_probes;
  const double spacing = (double{all.high} - all.low) / (part.blocks * part.block_probes + 1);
  for (int i = threadIdx.x; i < part.block_probes; i += blockDim.x) {
    probes[i].x = static_cast<T>(all.low + spacing * (part.block * part.block_probes + i + 1));
  }
  __syncthreads();
  WarpSweep<T> sweep = plan.framed.sweep(
      part.matrix, assay::cuda::dynamic_shared<Stage<T>>()[threadIdx.x / warp_threads]);
  sweep_probes(sweep, probes, part.block_probes, plan.shares.sweepers);
}

/// Returns how many earlier threads set the flag, and stores the block's count in `total`.
__device__ inline int count_before(bool flag, int& total) {
  __shared__ int warp_counts[max_threads / warp_threads];
  const unsigned raised = __ballot_sync(whole_warp, flag);
  if (lane() == 0) warp_counts[threadIdx.x / warp_threads] = __popc(raised);
  total = __syncthreads_count(flag);
  int before = __popc(raised & ((1U << lane()) - 1));
  for (int warp = 0; warp < threadIdx.x / warp_threads; ++warp) before += warp_counts[warp];
  return before;
}

template <class T, int Threads, int Blocks>
__global__ void __launch_bounds__(Threads, Blocks)
    search_in_rounds(const __grid_constant__ Plan<T> plan) {
  Stage<T>* const stages = assay::cuda::dynamic_shared<Stage<T>>();
  auto* const probes = reinterpret_cast<Probe<T>*>(stages + plan.shares.sweepers);
  const Part<T, Threads> part(plan);
  const int rank = part.first + threadIdx.x;
  WarpSweep<T> sweep = plan.framed.sweep(part.matrix, stages[threadIdx.x / warp_threads]);
  Search<T> search(part.frame.all, rank);
  int last_size = 0;
  if (rank < part.end && plan.shares.max_blocks > 1) {
    search.start_from(part.grid, part.blocks * part.block_probes);
    if (Threads == busy_threads && search.bracket().size() >= grid_cluster)
      last_size = search.bracket().size();
  }

  while (true) {
    const Interval<T> bracket = search.bracket();
    const bool live = rank < part.end && !part.frame.is_narrow(bracket.low, bracket.high);
    // Probes that divide a bracket gain only the logarithm of their number, unless they separate
    // its eigenvalues. Where a batch keeps the GPU busy, a cluster that mostly held together in the
    // last round therefore gets no more probes than one eigenvalue.
    const bool held = plan.shares.is_busy() && last_size > 0 && 2 * bracket.size() > last_size;
    last_size = bracket.size();
    const bool brings = live && (!held || rank == max(bracket.first, part.first));
    int unfinished = 0;
    const int place = count_before(brings, unfinished);
    if (unfinished == 0) break;

    const int each = plan.shares.probes(unfinished) / unfinished;
    const Turn turn = held ? Turn(bracket, rank, brings ? place : place - 1, rank, rank + 1, each)
                           : Turn(bracket, rank, place, part.first, part.end, each);
    if (live) {
      const Comb comb = search.plan(turn.shared_count, part.frame.width);
      for (int i = turn.own; brings && i < turn.own + each; ++i)
        probes[i].x = comb.at<T>(i - turn.shared);
    }
    __syncthreads();
    sweep_probes(sweep, probes, unfinished * each, plan.shares.sweepers);
    __syncthreads();
    if (live) search.narrow(probes + turn.shared, turn.shared_count);
  }

  if (rank >= part.end) return;
  const T value = part.frame.unscaled(search.result());
  plan.framed.args.values_of(part.matrix)[rank - part.frame.first] = value;
  if (rank == part.end - 1 && plan.shares.max_blocks > 1) plan.tops[blockIdx.x] = value;
}

/// Blocks that share a cluster probe it at different points, so its values can be out of order by
/// less than the tolerance. Raising each to the largest before it keeps it within the tolerance.
template <class T, int Threads>
__global__ void put_in_order(const __grid_constant__ Plan<T> plan) {
  const Part<T, Threads> part(plan);
  if (part.first == part.end) return;
  T top = -infinity<T>;
  for (int block = lane(); block < part.block; block += warp_threads) {
    top = max(top, plan.tops[blockIdx.x - part.block + block]);
  }
  for (int step = warp_threads / 2; step > 0; step /= 2)
    top = max(top, __shfl_xor_sync(whole_warp, top, step));
  const int rank = part.first + threadIdx.x;
  if (rank >= part.end) return;
  T& value = plan.framed.args.values_of(part.matrix)[rank - part.frame.first];
  if (value < top) value = top;
}

inline constexpr assay::Option probes_option{
    "least_probes", 128, 1, 256, "the minimum number of probes that a block evaluates per round"};

template <int Threads, int Blocks, class T>
void search_in_blocks(const Plan<T>& plan, assay::cuda::Stream stream) {
  const bool shared_out = plan.shares.max_blocks > 1;
  const std::size_t stage_bytes = plan.shares.sweepers * sizeof(Stage<T>);
  if (shared_out)
    stream.launch(sweep_grid<T, Threads>,
                  {plan.block_count(), plan.shares.sweepers * warp_threads, stage_bytes}, plan);
  stream.launch(
      search_in_rounds<T, Threads, Blocks>,
      {plan.block_count(), plan.threads, stage_bytes + plan.max_probes * sizeof(Probe<T>)}, plan);
  if (shared_out) stream.launch(put_in_order<T, Threads>, {plan.block_count(), plan.threads}, plan);
}

/// Finds the eigenvalues that the plan's frames select. The plan must be one with fits.
template <class T>
void search(const Plan<T>& plan, assay::cuda::Stream stream) {
  constexpr int busy_blocks = sizeof(T) == 4 ? 3 : 2;  // As many as fit without spilling registers.
  if (plan.shares.is_busy()) return search_in_blocks<busy_threads, busy_blocks>(plan, stream);
  search_in_blocks<max_threads, 1>(plan, stream);
}

template <class T>
void run(const Plan<T>& plan, assay::cuda::Stream stream) {
  if (plan.plain_lanes > 0) return run_sections(plan.framed, plan.plain_lanes, stream);
  set_up(plan.framed, stream);
  search(plan, stream);
  refine(plan.framed, stream);
}

}  // namespace bisection::fit
