#include "cub_calls.cuh"

#include <assay/cuda/launch.cuh>

#include <cub/device/device_scan.cuh>

void spread::exclusive_sum(void* scratch, std::size_t& bytes, std::uint32_t* values, int count,
                           cudaStream_t stream) {
  assay::cuda::check(cub::DeviceScan::ExclusiveSum(scratch, bytes, values, count, stream));
}
