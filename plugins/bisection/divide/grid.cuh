// The Machine of merges.hpp as one cooperative launch, with a barrier after each step. Unlike a
// launch per step, it costs nothing more once an attempt has given up.
#pragma once

#include "merges.hpp"

#include <assay/cuda/warp.cuh>

#include <cooperative_groups.h>
#include <cub/block/block_scan.cuh>

namespace bisection::divide {

class Grid {
 public:
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 3;

  /// Merges begin at multiples of a power of two, and their live poles come first. An odd number of
  /// blocks gives every block its share of those.
  Grid(int rows, assay::Workspace& workspace) {
    const int most = resident_blocks * assay::cuda::attribute(cudaDevAttrMultiProcessorCount);
    totals_ = workspace.take<int>(std::min(ceil_div(rows, threads), (most - 1) | 1));
  }

  assay::cuda::Shape shape() const {
    return {.blocks = totals_.size(), .threads = threads, .cooperative = true};
  }

  template <class Step>
  __device__ static void for_each(int count, const Step& step) {
    for (auto i : assay::cuda::grid_stride(count)) step(static_cast<int>(i));
    cooperative_groups::this_grid().sync();
  }

  /// Every block tries them all, so all get the same answer.
  template <class Test>
  __device__ static bool any(int count, const Test& test) {
    bool found = false;
    for (int i = threadIdx.x; i < count && !found; i += threads) found = test(i);
    return __syncthreads_or(found) != 0;
  }

  /// Each block counts a stretch of the rows, and then lists it after those of the earlier blocks.
  __device__ void list(const double* z, int rows, const Live& live) const {
    const int stretch = ceil_div<int>(rows, gridDim.x);
    const int begin = blockIdx.x * stretch;
    const int end = min(begin + stretch, rows);
    int own = 0;
    int count = 0;
    for (int i = begin + threadIdx.x; i < end; i += threads) own += z[i] != 0 ? 1 : 0;
    sum_before(own, count);
    if (threadIdx.x == 0) totals_[blockIdx.x] = count;
    cooperative_groups::this_grid().sync();

    own = count = 0;
    for (int block = threadIdx.x; block < blockIdx.x; block += threads) own += totals_[block];
    sum_before(own, count);
    for (int i = begin + threadIdx.x; i - static_cast<int>(threadIdx.x) < end; i += threads) {
      const bool is_live = i < end && z[i] != 0;
      const int before = sum_before(is_live ? 1 : 0, count);
      if (i < end) live.before[i] = before;
      if (is_live) live.listed[before] = i;
    }
    if (blockIdx.x == gridDim.x - 1 && threadIdx.x == 0) live.before[rows] = count;
    cooperative_groups::this_grid().sync();
  }

 private:
  /// Returns `total` plus the earlier threads' values, and adds the whole block's to `total`.
  __device__ static int sum_before(int value, int& total) {
    using Scan = cub::BlockScan<int, threads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Scan::TempStorage storage;
    int all = 0;
    __syncthreads();
    Scan(storage).ExclusiveSum(value, value, all);
    total += all;
    return total - all + value;
  }

  Span<int> totals_;
};

template <class Work>
__global__ void __launch_bounds__(Grid::threads, Grid::resident_blocks)
    solve_on_grid(Work work, Grid grid) {
  work.solve(grid);
}

}  // namespace bisection::divide
