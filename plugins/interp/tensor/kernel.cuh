// The sweep: a block takes a fixed run of the sorted points, and its window follows them.
#pragma once

#include "../../spread/tensor/shapes.hpp"
#include "grid_window.cuh"
#include "window_reading.cuh"

namespace spread::tensor {

/// A warp's part of the shared memory.
template <class S>
struct StagedReads {
  Batch<S> batch;
  Complex<typename S::Real> sums[S::warps][warp_threads];  ///< Each warp's share, for each point.
  Place places[S::warps == 1 ? 1 : warp_threads];
};

/// Reads the first `count` points of a batch.
template <class S>
__device__ void read_batch(Batch<S>& batch, const Place& mine, int count, GridWindow<S>& window,
                           const Reading<typename S::Real>& job, Complex<typename S::Real>* sums) {
  bool pending = lane() < count;
  while (true) {
    const bool member = pending && mine.same_window(window.place());
    window.read(batch, member, mine.bands, sums);
    pending = pending && !member;
    const unsigned rest = __ballot_sync(whole_warp, pending);
    if (rest == 0) return;
    const auto next = [&](int value) { return __shfl_sync(whole_warp, value, __ffs(rest) - 1); };
    window.move_to({next(mine.x), S::dims == 3 ? next(mine.y) : 0, next(mine.z), 0}, job.grid(),
                   job.cells);
  }
}

template <class S>
__global__ void __launch_bounds__(S::warps* warp_threads, launch_blocks<S>)
    read_windows(const __grid_constant__ WindowReading<typename S::Real> job,
                 const __grid_constant__ Kernel<typename S::Real> kernel) {
  using T = typename S::Real;
  constexpr int round_points = S::warps * warp_threads;
  __builtin_assume(threadIdx.x < round_points);
  StagedReads<S>* staged = assay::cuda::dynamic_shared<StagedReads<S>>();
  const int warp = S::warps == 1 ? 0 : __shfl_sync(whole_warp, threadIdx.x / warp_threads, 0);
  const auto synchronise = [] { S::warps == 1 ? __syncwarp() : __syncthreads(); };

  // Positions are fetched a round ahead. A thread past the end keeps a point, and stores nothing.
  const int own = threadIdx.x;
  int left = job.block_points();
  unsigned slot = job.begin() + min(own, left - 1);
  T edge[S::dims];
  const auto fetch = [&] {
#pragma unroll
    for (int axis = 0; axis < S::dims; ++axis)
      edge[axis] = __ldcs(job.edges + slot * S::dims + axis);
  };
  fetch();
  if (!job.is_sealed()) return;

  GridWindow<S> window(warp);
  for (; left > 0; left -= round_points) {
    const Place place = staged[warp].batch.stage(edge, job.cells, kernel);
    const Index destination = __ldcs(job.places + slot);
    if (own + round_points < left) slot += round_points;
    fetch();
    if constexpr (S::warps == 1) {
      synchronise();
      read_batch(staged->batch, place, left, window, job, staged->sums[0]);
    } else {
      staged[warp].places[lane()] = place;
      for (auto& sums : staged[warp].sums) sums[lane()] = {0, 0};
      synchronise();
#pragma unroll 1
      for (int from = 0; from < S::warps && from * warp_threads < left; ++from) {
        read_batch(staged[from].batch, Place(staged[from].places[lane()]),
                   left - from * warp_threads, window, job, staged[from].sums[warp]);
      }
    }
    synchronise();
    if (own >= left) continue;
    Complex<T> sum = staged[warp].sums[0][lane()];
#pragma unroll
    for (int from = 1; from < S::warps; ++from) {
      const Complex<T> share = staged[warp].sums[from][lane()];
      sum = {sum.re + share.re, sum.im + share.im};
    }
    job.store(destination, sum);
  }
}

template <class T>
SweepKernel<WindowReading<T>> WindowReading<T>::kernel_for(int dims, int width, Breadth breadth) {
  SweepKernel<WindowReading> kernel{};
  with_shape<T>(dims, width, breadth, [&]<class S>(S /*shape*/) {
    if constexpr (S::dims > 1) {
      kernel = {read_windows<S>, Windows::of<S>(), S::warps * warp_threads, S::sm_blocks,
                S::warps * sizeof(StagedReads<S>)};
    }
  });
  return kernel;
}

}  // namespace spread::tensor
