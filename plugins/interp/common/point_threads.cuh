// The kernel of global_unsorted and global_sorted: one thread per point reads its stencil from the
// grid.
#pragma once

#include "point_sum.hpp"

#include <assay/cuda/launch.cuh>

namespace spread {

/// Takes the points in `order`, or in the caller's order if that is null.
template <class T>
void read_by_threads(const InterpArgs<T>& args, const Index* order, assay::cuda::Stream stream);

}  // namespace spread
