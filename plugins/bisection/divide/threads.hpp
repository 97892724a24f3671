// Runs the steps of merges.hpp on CPU threads.
#pragma once

#include <numeric>

namespace bisection::divide {

struct Threads {
  template <class Step>
  void for_each(int count, const Step& step) const {
#pragma omp parallel for schedule(dynamic, 256) firstprivate(step) if (count > 512)
    for (int i = 0; i < count; ++i) step(i);
  }

  /// The last value is only written.
  static void exclusive_sum(int* values, int count) {
    values[count - 1] = 0;
    std::exclusive_scan(values, values + count, values, 0);
  }
};

}  // namespace bisection::divide
