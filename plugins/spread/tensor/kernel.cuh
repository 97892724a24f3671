// The sweep: a block takes a fixed run of the sorted points, and its window follows them.
#pragma once

#include "../common/atomics.cuh"
#include "shapes.hpp"
#include "window.cuh"

namespace spread::tensor {

/// A warp's part of the shared memory.
template <class S>
struct Staged {
  static constexpr int handed_over = S::warps == 1 ? 1 : warp_threads;
  Batch<S> batch;
  typename Window<S>::Scratch scratch;
  Place places[handed_over];
  Complex<typename S::Real> strengths[handed_over];
};

/// Returns the lanes whose point is in another window than the previous lane's.
__device__ inline unsigned window_moves(const Place& mine) {
  const auto before = [](int value) { return __shfl_up_sync(whole_warp, value, 1); };
  return __ballot_sync(whole_warp,
                       !mine.same_window({before(mine.x), before(mine.y), before(mine.z), 0}));
}

/// Blocks that share a run take its windows round-robin. So scattered points are divided among
/// them, and a cluster goes to one block, which saves the others from contending for its cells.
template <class S>
__device__ bool is_own_window(const Place& mine, int batch, const Sweep<typename S::Real>& job) {
  if (job.share_bits == 0) return true;
  const unsigned turn =
      __popc(window_moves(mine) << (warp_threads - 1 - lane())) * S::warps + batch;
  return (turn - blockIdx.x) % (1U << job.share_bits) == 0;
}

/// Adds the pending points of a batch, which begins `count` points before the end of the run. At
/// the end the window is emptied, unless it is to be carried.
template <class S>
__device__ void add_batch(Batch<S>& batch, const Place& mine, Complex<typename S::Real> strength,
                          bool pending, int count, Window<S>& window,
                          const Sweep<typename S::Real>& job) {
  pending = pending && lane() < count;
  while (true) {
    const bool member = pending && mine.same_window(window.place());
    window.add(batch, member, strength, mine.bands);
    pending = pending && !member;
    const unsigned rest = __ballot_sync(whole_warp, pending);
    if (rest == 0 && (count > warp_threads || job.carries != nullptr)) return;
    const auto next = [&](int value) { return __shfl_sync(whole_warp, value, __ffs(rest) - 1); };
    window.move_to({rest == 0 ? -1 : next(mine.x), S::dims == 3 ? next(mine.y) : 0,
                    S::dims > 1 ? next(mine.z) : 0, 0},
                   job.target);
    if (rest == 0) return;
  }
}

/// For a small stencil, a window that must move for nearly every point is slower than adding each
/// point directly, and points that far apart do not contend. Returns whether it has added the
/// batch.
template <class S>
__device__ bool add_if_scattered(Batch<S>& batch, const Place& place, const int (&firsts)[2],
                                 Complex<typename S::Real> strength, int count,
                                 const Sweep<typename S::Real>& job) {
  using T = typename S::Real;
  constexpr int parts = cell_parts<T>;
  constexpr int row_words = S::width * parts;
  constexpr int words = row_words * (S::dims == 1 ? 1 : S::width);
  const int points = min(count, warp_threads);
  const int moves = __popc(window_moves(place) << (warp_threads - points));
  // A small problem in 1D waits for the moves alone, and a large one for the atomic adds too.
  const int least_moves = S::dims == 2 ? scattered_moves_in_2d(S::width)
                          : job.count * std::int64_t{words} < 1 << 18 ? 2
                                                                      : max(words / 2, 3);
  if (job.carries != nullptr || moves < least_moves) return false;

  // Neighbouring lanes take neighbouring words of one stencil, and so share sectors.
  Complex<T>* const grid = job.target.cells + std::int64_t{blockIdx.y} * job.cells.z * job.cells.x;
  const int end = points * words;
  __syncwarp();
#pragma unroll 4
  for (int done = (blockIdx.x % (1U << job.share_bits)) * warp_threads; done < end;
       done += warp_threads << job.share_bits) {
    const int point = (done + lane()) / words;
    const int word = (done + lane()) % words;
    const auto of_point = [&](auto value) { return __shfl_sync(whole_warp, value, point); };
    const int cell = of_point(firsts[0]) + word % row_words / parts;
    T weight = batch.along_x(cell - of_point(place.x))[point];
    Complex<T>* row = grid;
    if constexpr (S::dims == 2) {
      const int plane = of_point(firsts[1]) + word / row_words;
      weight *= batch.of_plane(plane)[point];
      row += std::int64_t{wrap(plane, job.cells.z)} * job.cells.x;
    }
    const Complex<T> term{weight * of_point(strength.re), weight * of_point(strength.im)};
    if (done + lane() < end) add_part_to_grid(row + wrap(cell, job.cells.x), term, word % parts);
  }
  return true;
}

template <class T>
__device__ void fill_with_nans(const Target<T>& target) {
#pragma unroll 1
  for (auto i : assay::cuda::grid_stride(target.extent.volume()))
    target.cells[blockIdx.y * target.extent.volume() + i] = {NAN, NAN};
}

template <class S>
__global__ void __launch_bounds__(S::warps* warp_threads, launch_blocks<S>)
    sweep(const __grid_constant__ Sweep<typename S::Real> job,
          const __grid_constant__ Kernel<typename S::Real> kernel) {
  using T = typename S::Real;
  constexpr int round_points = S::warps * warp_threads;
  __builtin_assume(threadIdx.x < round_points);
  Staged<S>* staged = assay::cuda::dynamic_shared<Staged<S>>();
  const int warp = S::warps == 1 ? 0 : __shfl_sync(whole_warp, threadIdx.x / warp_threads, 0);

  // A strength's address is itself loaded, so sources are fetched two rounds ahead and the other
  // inputs one round ahead. A thread past the end keeps its last point, which is not added again.
  const int begin =
      (job.range != nullptr ? job.range[0] : 0) + (blockIdx.x >> job.share_bits) * job.run_points;
  int left = min(job.run_points, (job.range != nullptr ? job.range[1] : job.count) - begin);
  if (left <= 0) return;
  const int own = threadIdx.x;
  unsigned slot = begin + min(own, left - 1);
  T edge[S::dims];
  Complex<T> next_strength;
  const std::uint64_t sealed = __ldg(job.seal.word);
  Index source = __ldcs(job.sources + slot);
  const auto fetch = [&](int ahead) {
    // The workspace may hold anything.
    next_strength = job.strengths[blockIdx.y * job.count + min(source, job.count - 1)];
#pragma unroll
    for (int axis = 0; axis < S::dims; ++axis)
      edge[axis] = __ldcs(job.edges + slot * S::dims + axis);
    if (own + ahead + round_points < left) slot += round_points;
    source = __ldcs(job.sources + slot);
  };
  fetch(0);
  if (sealed != job.seal.hash) return fill_with_nans(job.target);

  Window<S> window(warp, staged[warp].scratch);
  for (; left > 0; left -= round_points) {
    const Place place = staged[warp].batch.stage(edge, job.cells, kernel);
    const Complex<T> strength = next_strength;
    [[maybe_unused]] const int firsts[2] = {origin_at(edge[0], job.cells.x).cell,
                                            origin_at(edge[S::dims - 1], job.cells.z).cell};
    fetch(round_points);
    if constexpr (S::dims == 1 || (S::dims == 2 && S::width <= max_scattered_width)) {
      const bool added = add_if_scattered(staged->batch, place, firsts, strength, left, job);
      if (!added || left <= round_points)
        add_batch(staged->batch, place, strength, !added && is_own_window<S>(place, 0, job), left,
                  window, job);
      __syncwarp();
    } else if constexpr (S::warps == 1) {
      add_batch(staged->batch, place, strength, is_own_window<S>(place, 0, job), left, window, job);
      __syncwarp();
    } else {
      staged[warp].places[lane()] = place;
      staged[warp].strengths[lane()] = strength;
      __syncthreads();
#pragma unroll 1
      for (int from = 0; from < S::warps && from * warp_threads < left; ++from) {
        const Place theirs = staged[from].places[lane()];
        add_batch(staged[from].batch, theirs, staged[from].strengths[lane()],
                  is_own_window<S>(theirs, from, job), left - from * warp_threads, window, job);
      }
      __syncthreads();
    }
  }
  if (job.carries != nullptr) {
    const unsigned run = blockIdx.y * gridDim.x + blockIdx.x;
    window.store(job.carries + std::int64_t{run} * (S::wide * S::high * S::deep));
    if (threadIdx.x == 0) job.carry_places[run] = window.place();
  }
}

template <class T>
SweepKernel<Sweep<T>> Sweep<T>::kernel_for(int dims, int width, Breadth breadth) {
  SweepKernel<Sweep> kernel{};
  with_shape<T>(dims, width, breadth, [&]<class S>(S /*shape*/) {
    kernel = {sweep<S>, Windows::of<S>(), S::warps * warp_threads, S::sm_blocks,
              S::warps * sizeof(Staged<S>)};
  });
  return kernel;
}

}  // namespace spread::tensor
