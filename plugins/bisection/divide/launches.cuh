// The Machine of merges.hpp on a GPU, with a launch for each step and a thread for each row.
#pragma once

#include "merges.hpp"

#include <assay/cuda/launch.cuh>

#include <cub/device/device_scan.cuh>

namespace bisection::divide {

template <class Step>
__global__ void take_step(const __grid_constant__ Step step, int count) {
  for (auto i : assay::cuda::grid_stride(count)) step(static_cast<int>(i));
}

class Launches {
 public:
  Launches(int rows, assay::Context& context) : stream_(context.stream) {
    std::size_t bytes = 0;
    assay::cuda::check(cub::DeviceScan::ExclusiveSum(nullptr, bytes, static_cast<int*>(nullptr),
                                                     rows + 1, stream_.get()));
    scratch_ = context.workspace.take<std::byte>(static_cast<std::int64_t>(bytes));
  }

  template <class Step>
  void for_each(int count, const Step& step) const {
    stream_.launch(take_step<Step>, assay::cuda::thread_per_item(count, 128), step, count);
  }

  /// The last value counts in no sum.
  void exclusive_sum(int* values, int count) const {
    std::size_t bytes = scratch_.bytes();
    assay::cuda::check(
        cub::DeviceScan::ExclusiveSum(scratch_.data(), bytes, values, count, stream_.get()));
  }

 private:
  assay::cuda::Stream stream_;
  Span<std::byte> scratch_;
};

}  // namespace bisection::divide
