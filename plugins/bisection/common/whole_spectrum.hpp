// Selects the wanted eigenvalues, for variants that compute all of them.
#pragma once

#include "frame.hpp"

namespace bisection {

/// Finding them all can take quadratic time, which is out of proportion to a search for a few.
template <class T>
void require_many_wanted(const Args<T>& args) {
  if (args.n > 2048 && args.capacity() < args.n / 16)
    assay::unsupported("finds every eigenvalue, and under a sixteenth of them are wanted");
}

/// `all` must be in ascending order. Each caller writes every `stride`-th value, starting at `own`.
template <class T>
ASSAY_HOST_DEVICE void keep_wanted(const Args<T>& args, int matrix, const T* all, int own = 0,
                                   int stride = 1) {
  const auto count_up_to = [&](T x) {
    int count = 0;
    for (int step = 1 << 20; step > 0; step /= 2) {
      if (count + step <= args.n && all[count + step - 1] <= x) count += step;
    }
    return count;
  };
  const int first = args.by_value ? count_up_to(args.above) : args.first;
  const int end = args.by_value ? count_up_to(args.up_to) : args.end;
  if (own == 0) args.found[matrix] = end - first;
  for (int i = own; i < args.capacity(); i += stride) {
    args.values_of(matrix)[i] = first + i < end ? all[first + i] : not_a_number<T>;
  }
}

}  // namespace bisection
