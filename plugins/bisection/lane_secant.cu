// One thread per eigenvalue, with secant steps once it is alone in its bracket.
//
// Idea    A warp takes 32 eigenvalues of one matrix. Its first sweep divides the spectrum among the
//         lanes, and each lane then goes on alone (common/secant.hpp).
// Work    About 17 sweeps per warp in f64 on a random matrix of order 32, where bisection takes 53.
// Limits  A warp runs until its last lane is done, so one cluster costs it all of bisection's
//         sweeps.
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

template <class T>
__global__ void __launch_bounds__(block_threads)
    search_by_secants(Framed<T> framed, int matrix_warps) {
  __shared__ Stage<T> stages[block_threads / warp_threads];
  const std::int64_t warp = assay::cuda::thread_in_grid() / warp_threads;
  if (warp / matrix_warps >= framed.args.batch) return;
  const auto matrix = static_cast<int>(warp / matrix_warps);
  const Frame<T> frame = framed.frames[matrix];
  const int warp_first = frame.first + static_cast<int>(warp % matrix_warps) * warp_threads;
  if (warp_first >= frame.end) return;
  const int rank = warp_first + lane();
  WarpSweep<T> sweep = framed.sweep(matrix, stages[threadIdx.x / warp_threads]);

  Secant<T> search = first_bracket(sweep, frame.all, rank);
  const auto is_live = [&] {
    return rank < frame.end && !frame.is_narrow(search.bracket().low, search.bracket().high);
  };
  while (__any_sync(whole_warp, is_live())) {
    const Reading<T> reading = read_at(sweep, search.next(frame.width));
    if (is_live()) search.narrow(reading);
  }
  if (rank < frame.end) framed.write(matrix, frame, rank, search.bracket().middle());
}

struct LaneSecant {
  static constexpr assay::About about{
      .idea = "one thread per eigenvalue isolates it, and then takes secant steps",
      .deterministic = true};

  template <class T>
  static Framed<T> reserve(const Args<T>& args, assay::Context& context) {
    return {args, context.workspace};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const Framed<T> framed = reserve(args, context);
    const int matrix_warps = ceil_div(args.capacity(), warp_threads);
    set_up(framed, stream);
    stream.launch(search_by_secants<T>,
                  assay::cuda::thread_per_item(
                      std::int64_t{matrix_warps} * args.batch * warp_threads, block_threads),
                  framed, matrix_warps);
    refine(framed, stream);
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::LaneSecant)
