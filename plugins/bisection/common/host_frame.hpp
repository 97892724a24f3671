// What comes before and after any search on the CPU.
#pragma once

#include "frame.hpp"
#include "refine.hpp"

#include <algorithm>

namespace bisection {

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
