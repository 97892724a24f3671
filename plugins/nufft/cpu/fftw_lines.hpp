// FFTW's transforms of a few contiguous lines, and the copies that bring columns into such lines.
#pragma once

#include <assay/error.hpp>
#include <assay/portable.hpp>

#include <fftw3.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>

namespace nufft {

template <class T>
class FftwLines {
  static auto of_type(auto for_float, auto for_double) {
    return std::get<(sizeof(T) == 4 ? 0 : 1)>(std::pair(for_float, for_double));
  }

 public:
  using Cell = assay::Complex<T>;

  FftwLines() = default;
  /// Takes one line, or as many of `columns` neighbours at a time as suit the second-level cache.
  FftwLines(int length, int columns) : length_(length) {
    const auto fitting =
        static_cast<int>(std::clamp<std::size_t>((128 << 10) / length, 128, 1024) / sizeof(Cell));
    lines_ = assay::ceil_div(columns, assay::ceil_div(columns, fitting));
  }

  int length() const { return length_; }
  int lines() const { return lines_; }
  /// The padding keeps the lines of a buffer in different sets of the cache.
  std::int64_t pitch() const { return assay::ceil_div<std::int64_t>(length_, 16) * 16 + 8; }
  std::int64_t buffer_cells() const { return lines_ * pitch(); }

  /// FFTW_ESTIMATE looks only at the arrays' alignment, and gives the same plan every time.
  void create(int sign) {
    alignas(64) T arrays[2][8][2];
    const fftw_iodim64 line{length_, 1, 1};
    const fftw_iodim64 all{lines_, pitch(), pitch()};
    const OneThreadPlanner planner;
    plan_ = {of_type(fftwf_plan_guru64_dft, fftw_plan_guru64_dft)(1, &line, 1, &all, arrays[0],
                                                                  arrays[1], sign, FFTW_ESTIMATE),
             of_type(fftwf_destroy_plan, fftw_destroy_plan)};
    if (plan_ == nullptr) throw assay::Error(ASSAY_FAILED, "FFTW could not plan a transform");
  }

  /// Both are aligned to 16 bytes, and `from` is left unchanged.
  void transform(Cell* from, Cell* to) const {
    using Pair = T[2];
    of_type(fftwf_execute_dft, fftw_execute_dft)(plan_.get(), reinterpret_cast<Pair*>(from),
                                                 reinterpret_cast<Pair*>(to));
  }

  /// Neighbouring columns of an array.
  struct Columns {
    Cell* first;
    std::int64_t stride;
    int count;
  };

  /// These copy the elements from `begin` to `end` of each column.
  void load(const Columns& columns, int begin, int end, Cell* buffer) const {
    for_cells(columns, begin, end, [&](const Cell& cell, std::int64_t i) { buffer[i] = cell; });
  }
  void store(const Columns& columns, int begin, int end, const Cell* buffer) const {
    for_cells(columns, begin, end, [&](Cell& cell, std::int64_t i) { cell = buffer[i]; });
  }

 private:
  /// FFTW has one planner in a process. If another library has asked it for threads, it would split
  /// each of these short lines among them, which takes nearly twice as long.
  class OneThreadPlanner {
   public:
    OneThreadPlanner() {
      of_type(fftwf_make_planner_thread_safe, fftw_make_planner_thread_safe)();
      use(1);
    }
    ~OneThreadPlanner() { use(before_); }
    OneThreadPlanner(const OneThreadPlanner&) = delete;
    OneThreadPlanner& operator=(const OneThreadPlanner&) = delete;

   private:
    /// The other library may have set up FFTW's OpenMP threads. If these were not set up as well,
    /// changing their number would discard its plans.
    void use(int threads) const {
      if (before_ > 1 && of_type(fftwf_init_threads, fftw_init_threads)() != 0)
        of_type(fftwf_plan_with_nthreads, fftw_plan_with_nthreads)(threads);
    }

    static inline std::mutex mutex;
    std::scoped_lock<std::mutex> lock_{mutex};
    int before_ = of_type(fftwf_planner_nthreads, fftw_planner_nthreads)();
  };

  /// Eight elements of a column at a time fill whole cache lines on both sides. The hardware does
  /// not foresee the next eight, since they are far apart.
  template <class Body>
  void for_cells(Columns columns, int begin, int end, Body body) const {
    const auto [first, stride, count] = columns;
    const std::int64_t step = pitch();
    for (; begin + 8 <= end; begin += 8) {
      for (int line = 0; line < count; ++line) {
        __builtin_prefetch(first + std::min(begin + 8 + line % 8, end - 1) * stride + line / 8 * 8);
#pragma GCC unroll 8
        for (int i = begin; i < begin + 8; ++i) body(first[i * stride + line], line * step + i);
      }
    }
    for (int i = begin; i < end; ++i) {
      for (int line = 0; line < count; ++line) body(first[i * stride + line], line * step + i);
    }
  }

  int length_ = 1;
  int lines_ = 1;
  std::shared_ptr<std::conditional_t<sizeof(T) == 4, fftwf_plan_s, fftw_plan_s>> plan_;
};

}  // namespace nufft
