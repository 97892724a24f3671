// A long 1D FFT on the CPU, as two passes of short ones that stay in the cache and use every core.
//
// The line is a matrix of `tall` rows and `wide` columns. The first pass transforms its columns,
// and writes them, times the twiddle factors, as the rows of a second matrix. The second pass
// transforms that one's columns, which leaves the result in its natural order.
#pragma once

#include "../common/corrections.hpp"
#include "fftw_lines.hpp"

#include <omp.h>

#include <bit>
#include <vector>

namespace nufft {

template <class T>
class LongFft {
  using Cell = assay::Complex<T>;

 public:
  /// The length has a large power of two among its factors.
  LongFft(const Sizes& sizes, int length, int batch)
      : length_(length),
        batch_(batch),
        threads_(omp_get_max_threads()),
        // On the way from the modes, the cells between them count as zeros.
        gap_begin_(sizes.kind == 1 ? length : sizes.modes[0] - sizes.modes[0] / 2),
        gap_end_(sizes.kind == 1 ? length : length - sizes.modes[0] / 2) {
    while (4 * std::int64_t{wide_} * wide_ <= length) wide_ *= 2;
    first_ = {length / wide_, wide_};
    second_ = {wide_, length / wide_};
  }

  std::int64_t scratch_cells() const { return length_ + threads_ * thread_cells(); }

  void create(int sign) {
    first_.create(sign);
    second_.create(sign);
    for (int i = 0; i < wide_; ++i) fine_.push_back(turned<double>(1, 1.0 * sign * i / length_));
    for (int i = 0; i < length_; i += wide_)
      coarse_.push_back(turned<double>(1, 1.0 * sign * i / length_));
  }

  void run(Cell* grids, Cell* scratch) const {
    const int tall = first_.length();
#pragma omp parallel num_threads(threads_)
    {
      Cell* const buffer = scratch + length_ + omp_get_thread_num() * thread_cells();
      Cell* const transformed = buffer + thread_cells() / 2;
      std::fill_n(buffer, thread_cells(), Cell{0, 0});
      for (Cell* grid = grids; grid < grids + std::int64_t{batch_} * length_; grid += length_) {
#pragma omp for schedule(static)
        for (int i = gap_begin_; i < gap_end_; ++i) grid[i] = {0, 0};
#pragma omp for schedule(dynamic)
        for (int x = 0; x < wide_; x += first_.lines()) {
          const int count = std::min(first_.lines(), wide_ - x);
          first_.load({grid + x, wide_, count}, 0, tall, buffer);
          first_.transform(buffer, transformed);
          for (int line = 0; line < count; ++line)
            twiddle(x + line, transformed + line * first_.pitch(),
                    scratch + std::int64_t{x + line} * tall);
        }
#pragma omp for schedule(dynamic)
        for (int x = 0; x < tall; x += second_.lines()) {
          const int count = std::min(second_.lines(), tall - x);
          second_.load({scratch + x, tall, count}, 0, wide_, buffer);
          second_.transform(buffer, transformed);
          second_.store({grid + x, tall, count}, 0, wide_, transformed);
        }
      }
    }
  }

 private:
  std::int64_t thread_cells() const {
    return 2 * std::max(first_.buffer_cells(), second_.buffer_cells());
  }

  void twiddle(int column, const Cell* from, Cell* to) const {
    const int shift = std::countr_zero(static_cast<unsigned>(wide_));
    for (int k = 0, tall = first_.length(); k < tall; ++k) {
      const int power = column * k;
      const assay::Complex<double> factor =
          times(coarse_[power >> shift], fine_[power & (wide_ - 1)]);
      to[k] = times(from[k], Cell{static_cast<T>(factor.re), static_cast<T>(factor.im)});
    }
  }

  int length_;
  int batch_;
  int threads_;
  int gap_begin_;
  int gap_end_;
  int wide_ = 1;
  FftwLines<T> first_;
  FftwLines<T> second_;
  /// A twiddle factor is the product of one from each.
  std::vector<assay::Complex<double>> coarse_;
  std::vector<assay::Complex<double>> fine_;
};

}  // namespace nufft
