// Prepares a matrix for a search on the CPU.
#pragma once

#include "frame.hpp"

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

}  // namespace bisection
