// The kernel of register_sweep.
#pragma once

#include "atomics.cuh"
#include "sweep_layout.hpp"

#include <assay/cuda/launch.cuh>

namespace spread {

using assay::cuda::lane;
using assay::cuda::warp_threads;
using assay::cuda::whole_warp;

inline constexpr int sweep_block_warps = 2;

/// The window position that a point needs: its column's corner, and its first plane.
struct Place {
  int x, y, plane;
};

/// One point's weights. Those across the column are padded with zeros to the warp's footprint.
template <class T, int D, int W>
struct alignas(16) PaddedWeights {
  using F = Footprint<T, D, W>;
  alignas(16) T along_x[F::wide];
  alignas(16) T along_y[F::warp_rows];
  alignas(16) Complex<T> along_sweep[F::depth];  ///< These are multiplied by the strength.
};

/// Its size is an odd number of 16-byte words, so that the lanes' stores spread over the banks.
template <class T, int D, int W>
union StagedPoint {
  PaddedWeights<T, D, W> weights;
  int4 words[sizeof(PaddedWeights<T, D, W>) / 16 | 1];
};

/// Evaluates one point into `staged`, for the warp that holds the rows from `first_row`.
template <class T, int D, int W>
__device__ Place stage(const Record<T, D>& record, Complex<T> strength, const int (&cells)[3],
                       const Kernel<T>& kernel, int first_row, StagedPoint<T, D, W>& staged) {
  using F = Footprint<T, D, W>;
  int first[D];
  T lead[D];
#pragma unroll
  for (int axis = 0; axis < D; ++axis) {
    const Origin<T> origin = origin_at(record.edge[axis], cells[axis]);
    first[axis] = origin.cell;
    lead[axis] = origin.lead;
  }
  T weights[D][W];
  kernel.template evaluate<D, W>(lead, weights);

  PaddedWeights<T, D, W>& out = staged.weights;
  constexpr int padded_words = (F::wide + (D == 3 ? F::warp_rows : 0)) * sizeof(T) / 16;
#pragma unroll
  for (int i = 0; i < padded_words; ++i) staged.words[i] = {0, 0, 0, 0};

  const int x = static_cast<unsigned>(first[0]) % F::step_x;
  Place place{first[0] - x, 0, 0};
#pragma unroll
  for (int i = 0; i < W; ++i) out.along_x[x + i] = weights[0][i];

  if constexpr (D == 3) {
    const int y = static_cast<unsigned>(first[1]) % F::step_y;
    place.y = first[1] - y;
#pragma unroll
    for (int i = 0; i < W; ++i) {
      const int row = y + i - first_row;
      if (F::slabs == 1 || (row >= 0 && row < F::warp_rows)) out.along_y[row] = weights[1][i];
    }
  }

  if constexpr (D == 1) {
    out.along_sweep[0] = strength;
  } else {
    place.plane = first[D - 1];
#pragma unroll
    for (int i = 0; i < W; ++i) {
      out.along_sweep[i] = {strength.re * weights[D - 1][i], strength.im * weights[D - 1][i]};
    }
  }
  return place;
}

/// The sums that one lane holds in registers: a few lines of the column, `depth` planes deep.
template <class T, int D, int W>
class Window {
  using F = Footprint<T, D, W>;

 public:
  __device__ Window(const int (&cells)[3], int first_row, Complex<T>* grid)
      : grid_(grid),
        cells_x_(cells[0]),
        cells_y_(D == 3 ? cells[1] : 1),
        planes_(D == 1 ? 1 : cells[D - 1]),
        first_row_(first_row) {}

  __device__ void add(const PaddedWeights<T, D, W>& point) {
    struct alignas(F::lane_lines * sizeof(T) < 16 ? F::lane_lines * sizeof(T) : 16) Rows {
      T weights[F::lane_lines];
    };
    const T along_x = point.along_x[lane() % F::wide];
    T across[F::lane_lines] = {along_x};
    if constexpr (D == 3) {
      const Rows rows = reinterpret_cast<const Rows*>(point.along_y)[lane() / F::wide];
#pragma unroll
      for (int line = 0; line < F::lane_lines; ++line) across[line] = along_x * rows.weights[line];
    }
#pragma unroll
    for (int k = 0; k < F::depth; ++k) {
      const Complex<T> term = point.along_sweep[k];
#pragma unroll
      for (int line = 0; line < F::lane_lines; ++line) {
        sums_[k][line].re += across[line] * term.re;
        sums_[k][line].im += across[line] * term.im;
      }
    }
  }

  /// Moves the window, and adds the planes that leave it to the grid. Within a column, the plane
  /// index never decreases.
  __device__ void move_to(Place to) {
    const bool same_column = to.x == at_.x && to.y == at_.y;
    const int steps = same_column ? min(to.plane - at_.plane, F::depth) : F::depth;
    if (at_.x >= 0) retire(steps);
    if (!same_column) {
      // A footprint can be longer than a small grid, so one subtraction would not wrap it.
      const int x = (to.x + lane() % F::wide) % cells_x_;
      const int y = to.y + first_row_ + lane() / F::wide * F::lane_lines;
#pragma unroll
      for (int line = 0; line < F::lane_lines; ++line) {
        lines_[line] = grid_ + (D == 3 ? std::int64_t{(y + line) % cells_y_} * cells_x_ : 0) + x;
      }
    }
    at_ = to;
  }

  __device__ void finish() { retire(F::depth); }

 private:
  __device__ void retire(int steps) {
#pragma unroll 1
    for (int step = 0; step < steps; ++step) {
      const int plane = at_.plane + step;
      const std::int64_t offset = std::int64_t{wrap(plane, planes_)} * cells_y_ * cells_x_;
#pragma unroll
      for (int line = 0; line < F::lane_lines; ++line) {
        if (!is_zero(sums_[0][line])) add_to_grid(lines_[line] + offset, sums_[0][line]);
#pragma unroll
        for (int k = 0; k + 1 < F::depth; ++k) sums_[k][line] = sums_[k + 1][line];
        sums_[F::depth - 1][line] = {0, 0};
      }
    }
  }

  Complex<T> sums_[F::depth][F::lane_lines] = {};
  Complex<T>* lines_[F::lane_lines] = {};
  Place at_{-1, 0, 0};
  Complex<T>* grid_;
  int cells_x_, cells_y_, planes_, first_row_;
};

template <class T, int D, int W>
__global__ void __launch_bounds__(sweep_block_warps* warp_threads)
    sweep(Span<const Record<T, D>> records, int run_points, Points<T> points,
          const __grid_constant__ Kernel<T> kernel, const Complex<T>* __restrict__ strengths,
          Complex<T>* grid) {
  using F = Footprint<T, D, W>;
  __shared__ StagedPoint<T, D, W> batches[sweep_block_warps][warp_threads];
  StagedPoint<T, D, W>* batch = batches[threadIdx.x / warp_threads];

  const std::int64_t warp = assay::cuda::thread_in_grid() / warp_threads;
  const std::int64_t begin = warp / F::slabs * run_points;
  if (begin >= records.size()) return;
  const int count = static_cast<int>(min(std::int64_t{run_points}, records.size() - begin));
  const int first_row = static_cast<int>(warp % F::slabs) * F::warp_rows;

  // A strength's address comes from its record, so records are fetched two batches ahead and
  // strengths one. Lanes past the end repeat the last point, which is never added twice.
  const auto fetch = [&](int done) { return records[begin + min(done + lane(), count - 1)]; };
  Record<T, D> record = fetch(0);
  Record<T, D> next_record = fetch(warp_threads);
  Complex<T> strength = strengths[record.point];

  Window<T, D, W> window(points.cells, first_row, grid);
  for (int done = 0; done < count; done += warp_threads) {
    const Place place = stage(record, strength, points.cells, kernel, first_row, batch[lane()]);
    record = next_record;
    strength = strengths[record.point];
    next_record = fetch(done + 2 * warp_threads);

    // The batch falls into groups of points that share a window. A set bit ends a group.
    const int size = min(warp_threads, count - done);
    const bool moves = (place.plane != __shfl_down_sync(whole_warp, place.plane, 1)) |
                       (place.x != __shfl_down_sync(whole_warp, place.x, 1)) |
                       (place.y != __shfl_down_sync(whole_warp, place.y, 1));
    unsigned ends = __ballot_sync(whole_warp, moves || lane() == size - 1);
    __syncwarp();

    for (int point = 0; ends != 0; ends &= ends - 1) {
      window.move_to({__shfl_sync(whole_warp, place.x, point),
                      __shfl_sync(whole_warp, place.y, point),
                      __shfl_sync(whole_warp, place.plane, point)});
      const int end = __ffs(static_cast<int>(ends));
#pragma unroll 2
      for (; point < end; ++point) window.add(batch[point].weights);
    }
    __syncwarp();  // The next batch overwrites this one.
  }
  window.finish();
}

}  // namespace spread
