// The Machine of merges.hpp on CPU threads.
#pragma once

#include "merges.hpp"

namespace bisection::divide {

struct Threads {
  template <class Step>
  static void for_each(int count, const Step& step) {
#pragma omp parallel for schedule(dynamic, 256) firstprivate(step) if (count > 512)
    for (int i = 0; i < count; ++i) step(i);
  }

  template <class Test>
  static bool any(int count, const Test& test) {
    for (int i = 0; i < count; ++i) {
      if (test(i)) return true;
    }
    return false;
  }

  static void list(const double* z, int rows, const Live& live) {
    int count = 0;
    for (int i = 0; i < rows; ++i) {
      live.before[i] = count;
      live.listed[count] = i;
      count += z[i] != 0 ? 1 : 0;
    }
    live.before[rows] = count;
  }
};

}  // namespace bisection::divide
