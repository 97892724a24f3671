// A warp shares its lanes among its unfinished brackets, and takes secant steps where it can.
//
// Idea    A warp takes up to 32 eigenvalues of one matrix, and fewer if the GPU would be idle.
//         Before each sweep its lanes are divided equally among the brackets that are left, so a
//         cluster or a straggler gets many. They count at the next few levels of its bisection
//         together. Once an eigenvalue is alone, or in a tight cluster, one of them takes a secant
//         step instead (common/secant.cuh).
// Limits  With over ten brackets left, one that is still being split gains one bit per sweep. That
//         is slow for the smallest eigenvalues of a graded matrix.
#include "common/device_frame.cuh"
#include "common/secant.cuh"

#include <assay/cuda/warp.cuh>

namespace bisection {
namespace {

using assay::cuda::from_lane;

constexpr int block_warps = 4;

/// Brackets are in a coordinate that runs from -1 to 1 across the frame. Its midpoints are exact,
/// so a search sees the counts that plain bisection would, however many levels a sweep covers.
/// Searches in different warps then agree on the order, even where the counts are not monotonic.
template <class T>
struct Axis {
  __device__ explicit Axis(const Frame<T>& frame)
      : centre(frame.all.middle()),
        radius((frame.all.high - frame.all.low) / 2),
        width(frame.width / radius) {}

  __device__ T at(T t) const { return fma(t, radius, centre); }
  __device__ bool is_wide(const Interval<T>& bracket) const {
    return bracket.high - bracket.low > width;
  }
  __device__ int halvings_left(const Interval<T>& bracket) const {
    const auto exponent = [](T x) -> int { return high_word(x) >> Chain<T>::exponent_shift; };
    return max(exponent(bracket.high - bracket.low) - exponent(width), 1);
  }

  T centre;
  T radius;
  T width;
};

/// Where the lanes of one bracket count. The last takes the secant step, unless that is a NaN.
template <class T>
struct Points {
  __device__ T of(int place, int lanes) const {
    return place == lanes - 1 && !isnan(secant) ? secant
                                                : min(fma(spacing, T(place + 1), low), T{1});
  }

  T low;
  T spacing;
  T secant;
};

/// Divides two numbers of at most 32, in fewer instructions than an integer division has.
__device__ int small_quotient(int dividend, int divisor) {
  return static_cast<int>(__fdividef(dividend + 0.5F, divisor));
}

/// Narrows a search with the readings of the `lanes` lanes from `first`, which bisected it `levels`
/// times. With no levels and no step, it does nothing. The whole warp calls this.
template <class T>
__device__ void take_readings(Secant<T>& search, int rank, const Reading<T>& own, int first,
                              int lanes, int levels, bool steps) {
  int below = 0;
  int above = 1 << levels;
  int counts[2] = {search.bracket().first, search.bracket().end};
  for (int parts = lanes + 1; parts > 1; parts /= 2) {
    const int middle = (below + above) / 2;
    const int count = clamped(from_lane(own.count, first + middle - 1), counts[0], counts[1]);
    if (middle == below) continue;
    (count > rank ? above : below) = middle;
    (count > rank ? counts[1] : counts[0]) = count;
  }
  Reading<T> low = from_lane(own, first + below - 1);
  Reading<T> high = from_lane(own, first + above - 1);
  const Reading<T> to = from_lane(own, first + lanes - 1);
  const Reading<T> from = search.newest();
  low.count = counts[0];
  high.count = counts[1];
  if (below > 0) search.narrow(low);
  if (above < 1 << levels) search.narrow(high);
  if (steps) search.step(from, to);
}

/// The wanted ranks of a matrix are cut into runs, which are dealt to its warps in turn. With two
/// runs to a warp, the slow eigenvalues at the ends of a graded spectrum get the lanes of quick
/// ones from its middle. More runs cut too many clusters, which then get no steps.
struct Hand {
  __device__ Hand(int first_wanted, int end_wanted, int warp, int warps, int runs) {
    const int length = ceil_div(end_wanted - first_wanted, warps * runs);
    const int run = lane() * runs / warp_threads;
    const int place = lane() - run * (warp_threads / 2);
    first = first_wanted + (run * warps + warp) * length;
    end = first + length;
    rank = first + place;
    has_rank = place < length && rank < end_wanted;
    rank_before = lane() == 0 ? -1 : place > 0 ? rank - 1 : end - warps * length - 1;
  }

  int first;  ///< This lane's run is from `first` to `end` - 1.
  int end;
  int rank;
  int rank_before;  ///< The warp's next lower rank.
  bool has_rank;
};

/// The blocks per multiprocessor with which ptxas schedules the sweep best.
template <class T, bool Kept>
constexpr int best_blocks = sizeof(T) == 4 ? (Kept ? 6 : 4) : (Kept ? 5 : 3);

/// `Kept` is for a matrix that fits one stage.
template <class T, bool Kept>
__global__ void __launch_bounds__(block_warps* warp_threads, best_blocks<T, Kept>)
    search_by_secants(Framed<T> framed, int matrix_warps) {
  __shared__ Stage<T> stages[block_warps];
  __shared__ Points<T> all_points[block_warps][warp_threads];
  const std::int64_t warp = assay::cuda::thread_in_grid() / warp_threads;
  if (warp / matrix_warps >= framed.args.batch) return;
  const auto matrix = static_cast<int>(warp / matrix_warps);
  const Frame<T> frame = framed.frames[matrix];
  const bool is_crowded = !Kept && frame.found() > matrix_warps * (warp_threads / 2);
  const Hand hand(frame.first, frame.end, static_cast<int>(warp % matrix_warps), matrix_warps,
                  is_crowded ? 2 : 1);
  WarpSweep<T> sweep = framed.sweep(matrix, stages[assay::cuda::warp_in_block()]);
  Points<T>* const points = all_points[assay::cuda::warp_in_block()];
  if (Kept) sweep.keep();

  const Axis<T> axis(frame);
  Secant<T> search({-1, 1, frame.all.first, frame.all.end}, hand.rank);
  const Interval<T>& bracket = search.bracket();
  while (true) {
    const bool live = hand.has_rank && axis.is_wide(bracket);
    const bool leads = live && hand.rank_before < bracket.first;
    const unsigned leaders = __ballot_sync(whole_warp, leads);
    if (leaders == 0) break;
    const int groups = __popc(leaders);
    const int group = __popc(leaders << (warp_threads - 1 - lane())) - 1;
    const int lanes = small_quotient(warp_threads, groups);

    const T secant =
        search.next(axis.width, bracket.first >= hand.first && bracket.end <= hand.end);
    const bool steps = live && !isnan(secant);
    const int levels =
        live ? min(31 - __clz(lanes + (steps ? 0 : 1)), axis.halvings_left(bracket)) : 0;
    const T part = power_of_two(-levels);
    if (leads) points[group] = {bracket.low, (bracket.high - bracket.low) * part, secant};
    __syncwarp();
    const int served = min(small_quotient(lane(), lanes), groups - 1);
    const T t = points[served].of(lane() - served * lanes, lanes);
    __syncwarp();

    Chain<T> chains[1] = {{axis.at(t)}};
    Kept ? sweep.run_kept(chains) : sweep.run(chains);
    const Reading<T> own{t, chains[0].minor, chains[0].exponents, chains[0].changes};
    if (lanes > 1) {
      take_readings(search, hand.rank, own, group * lanes, lanes, levels, steps);
    } else if (const Reading<T> reading = from_lane(own, group); live) {
      search.narrow(reading);
    }
  }
  if (hand.has_rank)
    framed.write(matrix, frame, hand.rank,
                 clamped(axis.at(bracket.middle()), frame.all.low, frame.all.high));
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
    const int warps = 8 * assay::cuda::attribute(cudaDevAttrMultiProcessorCount);
    const int matrix_warps =
        clamped(warps / args.batch, ceil_div(args.capacity(), warp_threads), args.capacity());
    set_up(framed, stream);
    stream.launch(args.n <= stage_rows ? search_by_secants<T, true> : search_by_secants<T, false>,
                  {ceil_div<std::int64_t>(std::int64_t{matrix_warps} * args.batch, block_warps),
                   block_warps * warp_threads},
                  framed, matrix_warps);
    refine(framed, stream);
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::LaneSecant)
