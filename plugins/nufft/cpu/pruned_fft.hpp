// A pruned FFT on the CPU, one axis after another.
//
// It skips the lines that hold no mode: at twofold upsampling, that leaves 58% of the work in 3D.
// Cells that hold no mode count as zeros on the way from the modes, and are left with anything on
// the way to them.
#pragma once

#include "../common/design.hpp"
#include "fftw_lines.hpp"

#include <omp.h>

namespace nufft {

template <class T>
class PrunedFft {
  using Cell = assay::Complex<T>;

 public:
  PrunedFft(const Sizes& sizes, const Grid& grid, int batch)
      : dims_(sizes.dims),
        to_modes_(sizes.kind == 1),
        threads_(static_cast<int>(std::clamp<std::int64_t>(
            std::min(grid.size() * batch >> 14, grid.size() * batch / grid.cells[0]), 1,
            omp_get_max_threads()))),
        planes_(std::int64_t{grid.cells[2]} * batch) {
    std::int64_t stride = 1;
    for (int axis = 0; axis < dims_; stride *= grid.cells[axis++]) {
      Pass& pass = passes_[axis];
      pass.high = sizes.modes[axis] / 2;
      pass.low = sizes.modes[axis] - pass.high;
      pass.stride = stride;
      pass.fft = {grid.cells[axis], axis == 0 ? 1 : passes_[0].low};
      pass.blocks =
          axis == 0 ? 1 : blocks_in(passes_[0].low, pass) + blocks_in(passes_[0].high, pass);
      pass.rows = axis == 2 ? sizes.modes[1] : 1;
      pass.tasks = grid.size() * batch / (stride * grid.cells[axis]) * pass.rows * pass.blocks;
      pass.buffer = thread_cells_;
      thread_cells_ += (axis == 0 ? 1 : 2) * pass.fft.buffer_cells();
    }
  }

  std::int64_t scratch_cells() const { return threads_ * thread_cells_; }

  void create(int sign) {
    for (int axis = 0; axis < dims_; ++axis) passes_[axis].fft.create(sign);
  }

  void run(Cell* grid, Cell* scratch) const {
    // If there are planes enough, a thread does x and y of one plane while it is in the cache.
    const int fused = dims_ > 1 && planes_ >= 8 * threads_ ? 2 : 0;
#pragma omp parallel num_threads(threads_)
    {
      Cell* const own = scratch + omp_get_thread_num() * thread_cells_;
      std::fill_n(own, thread_cells_, Cell{0, 0});
      for (int step = 0; step < dims_; ++step) {
        const int axis = in_order(step, dims_);
        // NOLINTNEXTLINE(bugprone-branch-clone): it takes any two OpenMP loops for the same.
        if (axis >= fused) {
#pragma omp for schedule(guided)
          for (std::int64_t task = 0; task < passes_[axis].tasks; ++task)
            do_task(axis, task, grid, own);
        } else if (axis == 0) {
#pragma omp for schedule(dynamic)
          for (std::int64_t plane = 0; plane < planes_; ++plane) do_plane(plane, grid, own);
        }
      }
    }
  }

 private:
  struct Pass {
    FftwLines<T> fft;
    int low = 0;   ///< The modes at the start of a line.
    int high = 0;  ///< The modes at its end.
    std::int64_t stride = 0;
    int blocks = 0;  ///< The tasks that cover the modes along x.
    int rows = 0;    ///< For z, the modes along y.
    std::int64_t tasks = 0;
    std::int64_t buffer = 0;  ///< Where its buffers begin in a thread's scratch.
  };

  static int blocks_in(int modes, const Pass& pass) {
    return assay::ceil_div(modes, pass.fft.lines());
  }
  int in_order(int step, int steps) const { return to_modes_ ? step : steps - 1 - step; }

  void do_plane(std::int64_t plane, Cell* grid, Cell* own) const {
    for (int step = 0; step < 2; ++step) {
      const int axis = in_order(step, 2);
      const std::int64_t tasks = passes_[axis].tasks / planes_;
      for (std::int64_t task = 0; task < tasks; ++task)
        do_task(axis, plane * tasks + task, grid, own);
    }
  }

  void do_task(int axis, std::int64_t task, Cell* grid, Cell* own) const {
    const Pass& pass = passes_[axis];
    if (axis > 0) return transform_columns(pass, task, grid, own + pass.buffer);
    // FFTW jumps about in a row, so the hardware does not foresee the next rows.
    const int length = pass.fft.length();
    const Cell* const ahead = grid + std::min(task + 2, pass.tasks - 1) * length;
    for (int i = 0; i < std::min(length, 2048); i += 64 / sizeof(Cell))
      __builtin_prefetch(ahead + i, 0, 2);
    transform_row(grid + task * length, own);
  }

  void transform_row(Cell* row, Cell* buffer) const {
    const Pass& pass = passes_[0];
    const auto copy_modes = [&](const Cell* from, Cell* to) {
      const int last = pass.fft.length() - pass.high;
      std::copy_n(from, pass.low, to);
      std::copy_n(from + last, pass.high, to + last);
    };
    if (!to_modes_) copy_modes(row, buffer);
    to_modes_ ? pass.fft.transform(row, buffer) : pass.fft.transform(buffer, row);
    if (to_modes_) copy_modes(buffer, row);
  }

  void transform_columns(const Pass& pass, std::int64_t task, Cell* grid, Cell* buffer) const {
    const Pass& along_x = passes_[0];
    const Pass& along_y = passes_[1];
    const FftwLines<T>& fft = pass.fft;
    const int length = fft.length();
    const auto block = static_cast<int>(task % pass.blocks);
    const auto row = static_cast<int>(task / pass.blocks % pass.rows);
    const int past_low = block - blocks_in(along_x.low, pass);
    const int end_x = past_low < 0 ? along_x.low : along_x.fft.length();
    const int x =
        past_low < 0 ? block * fft.lines() : end_x - along_x.high + past_low * fft.lines();
    const int y = row < along_y.low ? row : along_y.fft.length() - pass.rows + row;
    const typename FftwLines<T>::Columns columns{
        grid + task / pass.blocks / pass.rows * pass.stride * length + y * along_y.stride + x,
        pass.stride, std::min(fft.lines(), end_x - x)};

    const int last = length - pass.high;
    Cell* const transformed = buffer + fft.buffer_cells();
    fft.load(columns, 0, to_modes_ ? last : pass.low, buffer);
    fft.load(columns, last, length, buffer);
    fft.transform(buffer, transformed);
    fft.store(columns, 0, to_modes_ ? pass.low : last, transformed);
    fft.store(columns, last, length, transformed);
  }

  int dims_;
  bool to_modes_;
  int threads_;
  std::int64_t planes_;
  std::int64_t thread_cells_ = 0;
  Pass passes_[3];
};

}  // namespace nufft
