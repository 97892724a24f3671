// Finds each eigenvalue independently, starting from the whole spectrum, with a fixed group of
// lanes.
//
// Idea    The L lanes of a group count at L evenly spaced points of its interval, and keep the part
//         that holds its rank. With one lane that is bisection. Nothing is shared, so nothing is
//         compacted.
// Work    log(range / tolerance) / log(L + 1) sweeps per lane.
// Limits  Neighbours repeat each other's first sweeps, and a warp runs until its last group is
//         done.
#pragma once

#include "device_frame.cuh"

namespace bisection {

inline constexpr int section_threads = 128;

template <class T>
__global__ void __launch_bounds__(section_threads, 4)
    search_by_sections(Framed<T> framed, int lanes, int matrix_warps) {
  __shared__ Stage<T> stages[section_threads / warp_threads];
  const std::int64_t warp = assay::cuda::thread_in_grid() / warp_threads;
  if (warp / matrix_warps >= framed.args.batch) return;
  const auto matrix = static_cast<int>(warp / matrix_warps);
  const Frame<T> frame = framed.frames[matrix];
  const int rank =
      frame.first + static_cast<int>((warp % matrix_warps * warp_threads + lane()) / lanes);
  const int leader = lane() / lanes * lanes;
  WarpSweep<T> sweep = framed.sweep(matrix, stages[threadIdx.x / warp_threads]);

  // All ranks in an interval count at the same points, and each takes the first part that could
  // hold it. So the values come out sorted, even where the counts are not monotonic.
  T low = frame.all.low;
  T high = frame.all.high;
  const auto is_live = [&] { return rank < frame.end && !frame.is_narrow(low, high); };
  while (__any_sync(whole_warp, is_live())) {
    const T x = min(low + (high - low) * (lane() - leader + 1) / (lanes + 1), high);
    const unsigned beyond = __ballot_sync(whole_warp, sweep.count(x) > rank) >> leader;
    const int part = min(beyond == 0 ? lanes : __ffs(beyond) - 1, lanes);
    const T below = __shfl_sync(whole_warp, x, leader + part - 1);
    const T above = __shfl_sync(whole_warp, x, leader + part);
    if (!is_live()) continue;
    if (part > 0) low = below;
    if (part < lanes) high = above;
  }
  if (rank < frame.end && lane() == leader) framed.write(matrix, frame, rank, (low + high) / 2);
}

/// `lanes` must be a power of two, at most the warp size.
template <class T>
void run_sections(const Framed<T>& framed, int lanes, assay::cuda::Stream stream) {
  set_up(framed, stream);
  const int matrix_warps = ceil_div(framed.args.capacity() * lanes, warp_threads);
  const auto blocks = ceil_div<std::int64_t>(std::int64_t{matrix_warps} * framed.args.batch,
                                             section_threads / warp_threads);
  stream.launch(search_by_sections<T>, {blocks, section_threads}, framed, lanes, matrix_warps);
  refine(framed, stream);
}

}  // namespace bisection
