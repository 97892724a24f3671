// The tuned solver: counts alone, placed by a fit to the determinant (common/search.hpp).
//
// Idea    One sweep of the whole card over an even grid replaces the top of the bisection tree. A
//         block then owns consecutive eigenvalues, a thread each. In every round the unfinished
//         ones share out the block's probes, so the last few get many each. A few warps sweep them.
// Work    About 11 sweeps an eigenvalue for full f64 accuracy on a random matrix, where bisection
//         takes 53; a sweep is 3 flops a row. Workspace: linear in n.
// Limits  Pairs that are equal to working precision are never alone, and gain 1.6 bits a round.
#include "common/search.hpp"
#include "common/sections.cuh"

namespace bisection {
namespace {

constexpr int most_threads = 512;
// On an H100, 8 warps of two chains a lane sweep 512 probes a sixth faster than 4 warps of four.
constexpr int most_sweepers = most_threads / 2 / warp_threads;
// In a batch of smaller matrices, the fits cost more than the sweeps that they save.
constexpr int least_order_to_fit = 64;

/// How a matrix's eigenvalues are shared out. For a range of values only the device knows how many.
struct Shares {
  __host__ __device__ int blocks(int found) const {
    const int needed = ceil_div(found, most_threads);
    return max(ceil_div(needed, wave), 1) * wave;
  }
  __host__ __device__ int block_values(int found) const { return ceil_div(found, blocks(found)); }
  /// Whole warps of equal load.
  __host__ __device__ int probes(int unfinished) const {
    const int step = min(sweepers, 4) * warp_threads;
    return ceil_div(max(unfinished, least_probes), step) * step;
  }

  int wave;  ///< Blocks of one matrix that fill the card.
  int most_blocks;
  int sweepers;  ///< Warps of a block that sweep.
  int least_probes;
};

template <class T>
struct Plan {
  Plan(const Args<T>& args, assay::Context& context) : framed(args, context.workspace) {
    const int multiprocessors = assay::cuda::attribute(cudaDevAttrMultiProcessorCount);
    shares.wave = max(multiprocessors / args.batch, 1);
    shares.most_blocks = shares.blocks(args.capacity());
    const int values =
        args.by_value ? min(args.capacity(), most_threads) : shares.block_values(args.capacity());
    full = args.batch >= 4 * multiprocessors;
    threads =
        ceil_div(max(values, full ? 1 : most_sweepers * warp_threads), warp_threads) * warp_threads;
    shares.sweepers = min(threads / warp_threads, most_sweepers);
    shares.least_probes = full ? 1 : static_cast<int>(context.option("least_probes"));
    most_probes = shares.probes(threads);

    const std::int64_t blocks = shares.most_blocks > 1 ? block_count() : 0;
    grid = context.workspace.take<Probe<T>>(blocks * most_probes).data();
    tops = context.workspace.take<T>(blocks).data();
  }

  std::int64_t block_count() const { return std::int64_t{shares.most_blocks} * framed.args.batch; }

  Framed<T> framed;
  Shares shares{};
  bool full;  ///< The batch fills the card with no help.
  int threads;
  int most_probes;
  Probe<T>* grid;
  T* tops;  ///< Each block's largest value.
};

/// A block's part of a plan.
template <class T>
struct Part {
  __device__ explicit Part(const Plan<T>& plan)
      : matrix(blockIdx.x / plan.shares.most_blocks),
        block(blockIdx.x % plan.shares.most_blocks),
        frame(plan.framed.frames[matrix]),
        blocks(plan.shares.blocks(frame.found())),
        first(min(frame.first + block * plan.shares.block_values(frame.found()), frame.end)),
        end(min(first + plan.shares.block_values(frame.found()), frame.end)),
        block_probes(plan.shares.probes(plan.shares.block_values(frame.found()))),
        grid(plan.grid + static_cast<std::int64_t>(blockIdx.x - block) * plan.most_probes) {}

  int matrix;
  int block;
  Frame<T> frame;
  int blocks;
  int first;
  int end;
  int block_probes;  ///< Of the grid.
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

/// Completes the block's probes, of which there are at most two for each lane that sweeps.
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

template <class T>
__global__ void __launch_bounds__(most_threads) sweep_grid(const __grid_constant__ Plan<T> plan) {
  const Part<T> part(plan);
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

/// How many threads before this one raise the flag, and how many do in all.
__device__ int count_before(bool flag, int& total) {
  __shared__ int warp_counts[most_threads / warp_threads];
  const unsigned raised = __ballot_sync(whole_warp, flag);
  if (lane() == 0) warp_counts[threadIdx.x / warp_threads] = __popc(raised);
  total = __syncthreads_count(flag);
  int before = __popc(raised & ((1U << lane()) - 1));
  for (int warp = 0; warp < threadIdx.x / warp_threads; ++warp) before += warp_counts[warp];
  return before;
}

template <class T>
__global__ void __launch_bounds__(most_threads)
    search_in_rounds(const __grid_constant__ Plan<T> plan) {
  Stage<T>* const stages = assay::cuda::dynamic_shared<Stage<T>>();
  auto* const probes = reinterpret_cast<Probe<T>*>(stages + plan.shares.sweepers);
  const Part<T> part(plan);
  const int rank = part.first + threadIdx.x;
  WarpSweep<T> sweep = plan.framed.sweep(part.matrix, stages[threadIdx.x / warp_threads]);
  Search<T> search(part.frame.all, rank);
  if (rank < part.end && plan.shares.most_blocks > 1)
    search.narrow(part.grid, part.blocks * part.block_probes);

  while (true) {
    const Interval<T> bracket = search.bracket();
    const bool live = rank < part.end && !part.frame.is_narrow(bracket.low, bracket.high);
    int unfinished = 0;
    const int place = count_before(live, unfinished);
    if (unfinished == 0) break;

    const int each = plan.shares.probes(unfinished) / unfinished;
    const Turn turn(bracket, rank, place, part.first, part.end, each);
    if (live) {
      const Comb comb = search.plan(turn.shared_count, part.frame.width, true);
      for (int i = turn.own; i < turn.own + each; ++i) probes[i].x = comb.at<T>(i - turn.shared);
    }
    __syncthreads();
    sweep_probes(sweep, probes, unfinished * each, plan.shares.sweepers);
    __syncthreads();
    if (live) search.narrow(probes + turn.shared, turn.shared_count);
  }

  if (rank >= part.end) return;
  const T value = part.frame.unscaled(search.result());
  plan.framed.args.values_of(part.matrix)[rank - part.frame.first] = value;
  if (rank == part.end - 1 && plan.shares.most_blocks > 1) plan.tops[blockIdx.x] = value;
}

/// Blocks probe a cluster that they share at different points, so its values can be out of order by
/// less than the tolerance. Raising each to the largest before it keeps it within that.
template <class T>
__global__ void put_in_order(const __grid_constant__ Plan<T> plan) {
  const Part<T> part(plan);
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

struct RootFit {
  static constexpr assay::About about{.idea = "shared counts, placed by a fit to the determinant",
                                      .deterministic = true,
                                      .tuned = true};
  static constexpr assay::Option options[] = {
      {"least_probes", 128, 1, 256, "that a block sweeps in a round"}};

  template <class T>
  static Plan<T> reserve(const Args<T>& args, assay::Context& context) {
    return {args, context};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const Plan<T> plan = reserve(args, context);
    if (plan.full && args.n < least_order_to_fit) return run_sections(plan.framed, 1, stream);

    const bool shared_out = plan.shares.most_blocks > 1;
    const std::size_t stage_bytes = plan.shares.sweepers * sizeof(Stage<T>);
    set_up(plan.framed, stream);
    if (shared_out)
      stream.launch(sweep_grid<T>,
                    {plan.block_count(), plan.shares.sweepers * warp_threads, stage_bytes}, plan);
    stream.launch(
        search_in_rounds<T>,
        {plan.block_count(), plan.threads, stage_bytes + plan.most_probes * sizeof(Probe<T>)},
        plan);
    if (shared_out) stream.launch(put_in_order<T>, {plan.block_count(), plan.threads}, plan);
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::RootFit)
