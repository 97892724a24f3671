// The design of NVIDIA's eigenvalues sample, without its limits.
//
// Idea    Each thread halves one unfinished interval. The first non-empty half stays in place, and
//         a second is appended by a prefix scan. For up to 512 eigenvalues, one block does the
//         whole search. For more, it stops at 256 intervals and separates those with one eigenvalue
//         from those with several. One kernel refines the former, with one thread per interval.
//         Another refines the latter, with one block per batch of 256 eigenvalues.
// Work    One sweep per node of the bisection tree, counting as in common/minors.hpp.
// Limits  The coarse step uses one block. Batches are split by rank, so a cluster may span any
//         number of them. All batches follow the same tree, so their values stay in order.
#include "common/device_frame.cuh"

#include <cub/block/block_scan.cuh>

namespace bisection {
namespace {

constexpr int max_intervals = 512;
constexpr int coarse_intervals = max_intervals / 2;
constexpr int batch_values = 256;

/// The result of the coarse step for one matrix.
template <class T>
struct Coarse {
  Interval<T> singles[max_intervals];
  Interval<T> multiples[max_intervals];
  int values_before[max_intervals];  ///< The number of eigenvalues in earlier `multiples`.
  int single_count;
  int multiple_count;
};

/// A block's intervals in shared memory, one for each of its first `count` threads.
template <class T, int Threads>
struct Subdivision {
  using Scan = cub::BlockScan<int, Threads>;

  /// Returns the sum of the values of the threads before this one.
  __device__ int scan(int value, int& total) {
    Scan(scan_storage).ExclusiveSum(value, value, total);
    __syncthreads();
    return value;
  }

  /// Halves the intervals until all are narrow or there are `enough`. Returns their number.
  __device__ int subdivide(const Framed<T>& framed, int matrix, const Frame<T>& frame, int count,
                           int enough) {
    WarpSweep<T> sweep = framed.sweep(matrix, stages[threadIdx.x / warp_threads]);
    while (true) {
      __syncthreads();
      const Interval<T> mine = threadIdx.x < count ? intervals[threadIdx.x] : Interval<T>{};
      const bool live = !frame.is_narrow(mine.low, mine.high);
      if (__syncthreads_or(live) == 0 || count >= enough) return count;

      const int below = __any_sync(whole_warp, live) ? sweep.count(mine.middle()) : 0;
      const Interval<T> lower = mine.lower(below);
      const Interval<T> upper = mine.upper(below);
      const bool splits = live && lower.size() > 0 && upper.size() > 0;
      int added = 0;
      const int place = count + scan(splits ? 1 : 0, added);
      if (live) intervals[threadIdx.x] = lower.size() > 0 ? lower : upper;
      if (splits) intervals[place] = upper;
      count += added;
    }
  }

  /// Refines the intervals and writes the values. There must be at most one eigenvalue per thread.
  __device__ void finish(const Framed<T>& framed, int matrix, const Frame<T>& frame, int count) {
    if (threadIdx.x >= subdivide(framed, matrix, frame, count, Threads + 1)) return;
    const Interval<T> mine = intervals[threadIdx.x];
    for (int rank = mine.first; rank < mine.end; ++rank)
      framed.write(matrix, frame, rank, mine.middle());
  }

  Interval<T> intervals[Threads];
  Stage<T> stages[Threads / warp_threads];
  typename Scan::TempStorage scan_storage;
};

template <class T, int Threads>
__global__ void __launch_bounds__(Threads, 1) bisect_small(Framed<T> framed) {
  auto& block = *assay::cuda::dynamic_shared<Subdivision<T, Threads>>();
  const Frame<T> frame = framed.frames[blockIdx.x];
  if (threadIdx.x == 0) block.intervals[0] = frame.wanted();
  block.finish(framed, blockIdx.x, frame, frame.found() > 0 ? 1 : 0);
}

template <class T>
__global__ void __launch_bounds__(max_intervals, 1)
    bisect_coarsely(Framed<T> framed, Coarse<T>* results) {
  auto& block = *assay::cuda::dynamic_shared<Subdivision<T, max_intervals>>();
  const Frame<T> frame = framed.frames[blockIdx.x];
  if (threadIdx.x == 0) block.intervals[0] = frame.wanted();
  const int count =
      block.subdivide(framed, blockIdx.x, frame, frame.found() > 0 ? 1 : 0, coarse_intervals);

  const Interval<T> mine = threadIdx.x < count ? block.intervals[threadIdx.x] : Interval<T>{};
  int singles = 0;
  int multiples = 0;
  int values = 0;
  const int single = block.scan(mine.size() == 1 ? 1 : 0, singles);
  const int multiple = block.scan(mine.size() > 1 ? 1 : 0, multiples);
  const int before = block.scan(mine.size() > 1 ? mine.size() : 0, values);
  Coarse<T>& coarse = results[blockIdx.x];
  if (mine.size() == 1) coarse.singles[single] = mine;
  if (mine.size() > 1) {
    coarse.multiples[multiple] = mine;
    coarse.values_before[multiple] = before;
  }
  if (threadIdx.x == 0) {
    coarse.single_count = singles;
    coarse.multiple_count = multiples;
  }
}

constexpr int single_blocks = max_intervals / warp_threads;

template <class T>
__global__ void __launch_bounds__(warp_threads, 1)
    refine_singles(Framed<T> framed, const Coarse<T>* results) {
  __shared__ Stage<T> stage;
  const int matrix = blockIdx.x / single_blocks;
  const int index = blockIdx.x % single_blocks * warp_threads + lane();
  const Frame<T> frame = framed.frames[matrix];
  Interval<T> mine =
      index < results[matrix].single_count ? results[matrix].singles[index] : Interval<T>{};
  WarpSweep<T> sweep = framed.sweep(matrix, stage);
  while (__any_sync(whole_warp, !frame.is_narrow(mine.low, mine.high))) {
    const int below = sweep.count(mine.middle());
    if (!frame.is_narrow(mine.low, mine.high))
      mine = below > mine.first ? mine.lower(below) : mine.upper(below);
  }
  if (mine.size() == 1) framed.write(matrix, frame, mine.first, mine.middle());
}

template <class T>
__global__ void __launch_bounds__(batch_values, 1)
    refine_multiples(Framed<T> framed, const Coarse<T>* results, int batches) {
  auto& block = *assay::cuda::dynamic_shared<Subdivision<T, batch_values>>();
  const int matrix = blockIdx.x / batches;
  const Coarse<T>& coarse = results[matrix];

  // Take the part of every interval that falls in this batch.
  int count = 0;
  for (int index = threadIdx.x; index < max_intervals; index += batch_values) {
    Interval<T> part{};
    if (index < coarse.multiple_count) {
      part = coarse.multiples[index];
      const int first =
          part.first - coarse.values_before[index] + blockIdx.x % batches * batch_values;
      part = {part.low, part.high, max(part.first, first), min(part.end, first + batch_values)};
    }
    int added = 0;
    const int place = count + block.scan(part.size() > 0 ? 1 : 0, added);
    if (part.size() > 0) block.intervals[place] = part;
    count += added;
  }
  block.finish(framed, matrix, framed.frames[matrix], count);
}

template <class T, int Threads>
assay::cuda::Shape subdividing(std::int64_t blocks) {
  return {blocks, Threads, sizeof(Subdivision<T, Threads>)};
}

struct IntervalCompaction {
  static constexpr assay::About about{
      .idea = "one thread per unfinished interval, compacted by prefix scans",
      .deterministic = true};

  template <class T>
  static std::pair<Framed<T>, Coarse<T>*> reserve(const Args<T>& args, assay::Context& context) {
    return {
        Framed<T>(args, context.workspace),
        context.workspace.take<Coarse<T>>(args.capacity() > max_intervals ? args.batch : 0).data()};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const auto [framed, coarse] = reserve(args, context);
    set_up(framed, stream);
    if (args.capacity() <= 64) {
      stream.launch(bisect_small<T, 64>, subdividing<T, 64>(args.batch), framed);
    } else if (args.capacity() <= max_intervals) {
      stream.launch(bisect_small<T, max_intervals>, subdividing<T, max_intervals>(args.batch),
                    framed);
    } else {
      const int batches = ceil_div(args.capacity(), batch_values);
      stream.launch(bisect_coarsely<T>, subdividing<T, max_intervals>(args.batch), framed, coarse);
      stream.launch(refine_singles<T>, {args.batch * single_blocks, warp_threads}, framed, coarse);
      stream.launch(refine_multiples<T>, subdividing<T, batch_values>(args.batch * batches), framed,
                    coarse, batches);
    }
    refine(framed, stream);
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::IntervalCompaction)
