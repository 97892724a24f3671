// A lane per eigenvalue, with secant steps once it is alone in its bracket.
//
// Idea    A warp takes up to 32 eigenvalues of one matrix, and fewer if the GPU would be idle. Its
//         first sweep divides the spectrum among the lanes. After that, the lanes that share a
//         bracket count at the next few levels of its bisection together. Once an eigenvalue is
//         alone, one of its lanes takes secant steps meanwhile (common/secant.hpp).
// Work    About 17 sweeps per warp in f64 on a random matrix of order 32, where bisection takes 53.
// Limits  A warp runs until its last lane is done, so in a large batch one close pair costs it all
//         of bisection's sweeps.
#include "common/device_frame.cuh"
#include "common/secant.hpp"

namespace bisection {
namespace {

constexpr int block_threads = 128;

template <class T>
__device__ Reading<T> read_at(WarpSweep<T>& sweep, T x) {
  Chain<T> chains[1] = {{x}};
  sweep.run(chains);
  return {x, chains[0].minor, chains[0].exponents, chains[0].changes};
}

template <class T>
__device__ Reading<T> of_lane(const Reading<T>& own, int from) {
  return {__shfl_sync(whole_warp, own.x, from), __shfl_sync(whole_warp, own.minor, from),
          __shfl_sync(whole_warp, own.exponent, from), __shfl_sync(whole_warp, own.count, from)};
}

/// Every warp of a matrix makes the same first sweep, and searches that share a bracket make the
/// same comparisons. So the values come out sorted, even where the counts are not monotonic.
template <class T>
__device__ Secant<T> first_bracket(WarpSweep<T>& sweep, const Interval<T>& all, int rank) {
  const T x = min(all.low + (all.high - all.low) * (lane() + 1) / (warp_threads + 1), all.high);
  const Reading<T> own = read_at(sweep, x);
  int below = -1;
  int above = warp_threads;
  int counts[2] = {all.first, all.end};
  for (int step = 0; step < 6; ++step) {
    const int middle = (below + above + 1) / 2;
    const int count = clamped(__shfl_sync(whole_warp, own.count, middle), counts[0], counts[1]);
    if (middle == above) continue;
    (count > rank ? above : below) = middle;
    (count > rank ? counts[1] : counts[0]) = count;
  }
  Reading<T> low = of_lane(own, below & (warp_threads - 1));
  Reading<T> high = of_lane(own, above & (warp_threads - 1));
  if (below < 0) low = {all.low, not_a_number<T>};
  if (above == warp_threads) high = {all.high, not_a_number<T>};
  low.count = counts[0];
  high.count = counts[1];
  return {low, high, rank};
}

/// Returns the midpoint at a node of the tree of bisections. The root is node 1, and node k has the
/// children 2k and 2k + 1.
template <class T>
__device__ T point_of_node(Interval<T> interval, int node) {
#pragma unroll 1
  for (int bit = 30 - __clz(node); bit >= 0; --bit)
    ((node >> bit & 1) != 0 ? interval.low : interval.high) = interval.middle();
  return interval.middle();
}

/// Each eigenvalue has 2^`lane_bits` lanes. However many levels a sweep covers, a search sees the
/// counts that plain bisection would, so searches in different warps agree on the order.
template <class T>
__global__ void __launch_bounds__(block_threads)
    search_by_secants(Framed<T> framed, int lane_bits, int matrix_warps) {
  __shared__ Stage<T> stages[block_threads / warp_threads];
  const std::int64_t warp = assay::cuda::thread_in_grid() / warp_threads;
  if (warp / matrix_warps >= framed.args.batch) return;
  const auto matrix = static_cast<int>(warp / matrix_warps);
  const Frame<T> frame = framed.frames[matrix];
  const int warp_ranks = warp_threads >> lane_bits;
  const int warp_first = frame.first + static_cast<int>(warp % matrix_warps) * warp_ranks;
  if (warp_first >= frame.end) return;
  // Lanes past the end join those of the last eigenvalue.
  const int own_rank = warp_first + (lane() >> lane_bits);
  const int rank = min(own_rank, frame.end - 1);
  const auto first_lane_of = [&](int other) {
    return other >= frame.end ? warp_threads
                              : clamped(other - warp_first, 0, warp_ranks) << lane_bits;
  };
  WarpSweep<T> sweep = framed.sweep(matrix, stages[threadIdx.x / warp_threads]);

  Secant<T> search = first_bracket(sweep, frame.all, rank);
  const Interval<T>& bracket = search.bracket();
  const auto is_live = [&] { return !frame.is_narrow(bracket.low, bracket.high); };
  while (__any_sync(whole_warp, is_live())) {
    const T secant = search.next(frame.width);
    const int leader = first_lane_of(bracket.first);
    const int last = first_lane_of(bracket.end) - 1;
    // The bracket's last lane takes the secant step, if there is one, and the others bisect.
    bool steps = !isnan(secant) && is_live();
    const int levels = 31 - __clz(last - leader + (steps ? 1 : 2));
    const Reading<T> own = read_at(
        sweep, steps && lane() == last ? secant : point_of_node(bracket, lane() - leader + 1));
    const Reading<T> from = search.newest();
    for (int node = 1; __any_sync(whole_warp, (steps || node >> levels == 0) && is_live());) {
      const bool bisects = node >> levels == 0;
      const Reading<T> reading = of_lane(own, bisects ? leader + node - 1 : last);
      if (is_live() && bisects) search.narrow(reading);
      if (is_live() && !bisects && steps) search.step(from, reading);
      steps = steps && bisects;
      node = 2 * node + (reading.count > rank ? 0 : 1);
    }
  }
  if (own_rank < frame.end && lane() % (1 << lane_bits) == 0)
    framed.write(matrix, frame, rank, bracket.middle());
}

struct LaneSecant {
  static constexpr assay::About about{
      .idea = "lanes bisect together, and take secant steps once an eigenvalue is alone",
      .deterministic = true};

  template <class T>
  static Framed<T> reserve(const Args<T>& args, assay::Context& context) {
    return {args, context.workspace};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const Framed<T> framed = reserve(args, context);
    const std::int64_t threads = 256 * assay::cuda::attribute(cudaDevAttrMultiProcessorCount);
    const int lane_bits =
        std::ilogb(clamped<std::int64_t>(threads / args.values.size(), 1, warp_threads));
    const int matrix_warps = ceil_div(args.capacity(), warp_threads >> lane_bits);
    set_up(framed, stream);
    stream.launch(search_by_secants<T>,
                  assay::cuda::thread_per_item(
                      std::int64_t{matrix_warps} * args.batch * warp_threads, block_threads),
                  framed, lane_bits, matrix_warps);
    refine(framed, stream);
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::LaneSecant)
