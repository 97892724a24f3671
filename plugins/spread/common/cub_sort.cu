#include "cub_calls.cuh"

#include <assay/cuda/launch.cuh>

#include <cub/device/device_radix_sort.cuh>

void spread::sort_pairs(void* scratch, std::size_t& bytes, DoubleBuffer& keys, DoubleBuffer& values,
                        int count, int bits, cudaStream_t stream) {
  const auto for_cub = [](const DoubleBuffer& buffer) {
    cub::DoubleBuffer<std::uint32_t> converted(buffer.arrays[0], buffer.arrays[1]);
    converted.selector = buffer.selector;
    return converted;
  };
  auto cub_keys = for_cub(keys);
  auto cub_values = for_cub(values);
  assay::cuda::check(cub::DeviceRadixSort::SortPairs(scratch, bytes, cub_keys, cub_values, count, 0,
                                                     bits, stream));
  keys.selector = cub_keys.selector;
  values.selector = cub_values.selector;
}
