// The interface of the sweep's kernels, which are compiled once for the variants that share them.
#pragma once

#include "layout.hpp"

namespace spread::tensor {

/// A window's first cell, and the bands of it that one point reaches.
struct alignas(16) Place {
  ASSAY_HOST_DEVICE bool same_window(const Place& other) const {
    return ((x ^ other.x) | (y ^ other.y) | (z ^ other.z)) == 0;
  }
  int x, y, z;
  unsigned bands;
};

/// The grid that the sums are added to. Those of further vectors follow it.
template <class T>
struct Target {
  Complex<T>* cells;
  Extent extent;
};

/// A word of the workspace in which prepare leaves a hash of what it sorted.
struct Seal {
  std::uint64_t* word;
  std::uint64_t hash;
};

/// Launch it with the blocks of each run along x, and a block along y for each vector.
template <class Job>
struct SweepKernel {
  void (*function)(Job, Kernel<typename Job::Real>);
  Windows windows;
  int threads;
  int sm_blocks;
  std::size_t shared_bytes;
};

/// Narrow windows waste fewer products on zeros. Broad windows overlap less, so they need fewer
/// grid accesses per point when points are sparse. Some widths have only one kind.
enum class Breadth { narrow, broad };

template <class T>
struct Sweep {
  using Real = T;
  static SweepKernel<Sweep> kernel_for(int dims, int width, Breadth breadth);

  const T* edges;        ///< Shape (count, dims): u - w/2, in sorted order.
  const Index* sources;  ///< Each sorted point's index in `strengths`.
  const Complex<T>* strengths;
  Seal seal;  ///< If the hash does not match, the target is filled with NaNs.
  int count;
  int run_points;
  int share_bits;  ///< The logarithm of the number of blocks that share a run.
  Extent cells;
  Target<T> target;

  // These are null unless the order of the additions must be fixed.
  const int* range;     ///< The first point to take, and the one past the last.
  Complex<T>* carries;  ///< Receives each run's last window, instead of the target.
  Place* carry_places;  ///< Receives the position of that window.
};

}  // namespace spread::tensor
