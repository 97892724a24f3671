// The interface of tensor_sweep's kernels, which are compiled apart for each type.
#pragma once

#include "../common/reading.cuh"

namespace spread::tensor {

template <class T>
struct WindowReading : Reading<T> {
  /// Needs 2 or 3 dimensions.
  static SweepKernel<WindowReading> kernel_for(int dims, int width, Breadth breadth);
};

}  // namespace spread::tensor
