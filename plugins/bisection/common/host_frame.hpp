// What comes before and after any search on the CPU.
#pragma once

#include "frame.hpp"
#include "refine.hpp"

#include <algorithm>

namespace bisection {

template <class T>
Frame<T> frame_of(const Args<T>& args, Scaled<T>& matrix) {
  T largest = 0;
  for (int i = 0; i < args.n; ++i) largest = std::max(largest, matrix.largest_entry(i));
  if (largest == infinity<T>) return {};
  matrix.scale_for(largest);

  T low = infinity<T>;
  T high = -infinity<T>;
  for (int i = 0; i < args.n; ++i) {
    low = std::min(low, matrix.diagonal(i) - matrix.radius(i));
    high = std::max(high, matrix.diagonal(i) + matrix.radius(i));
  }
  Frame<T> frame(args, matrix.exponent, low, high);
  if (args.by_value) {
    frame.restrict(args, count_up_to(matrix, frame.scaled(args.above)),
                   count_up_to(matrix, frame.scaled(args.up_to)));
  }
  return frame;
}

/// Returns the frame, and writes the matrix's `found` and the NaNs after its values.
template <class T>
Frame<T> set_up(const Args<T>& args, int index, Scaled<T>& matrix) {
  const Frame<T> frame = frame_of(args, matrix);
  args.found[index] = frame.found();
  std::fill(args.values_of(index) + frame.found(), args.values_of(index + 1), not_a_number<T>);
  return frame;
}

template <class T>
void set_up_all(const Args<T>& args, Frame<T>* frames) {
  for (int index = 0; index < args.batch; ++index) {
    Scaled<T> matrix(args, index);
    frames[index] = set_up(args, index, matrix);
  }
}

template <class T>
void refine_all(const Args<T>& args, const Frame<T>* frames) {
  if (args.tolerance == 0) return;
#pragma omp parallel for schedule(dynamic, 32) if (args.values.size() > 192)
  for (std::int64_t i = 0; i < args.values.size(); ++i) {
    const auto index = static_cast<int>(i / args.capacity());
    refine_value(args, index, frames[index], static_cast<int>(i % args.capacity()));
  }
}

}  // namespace bisection
