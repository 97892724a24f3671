// Measures a GPU's memory bandwidth and its rate of fused multiply-adds.
#pragma once

#include "worker/device/device.hpp"

#include <assay/abi.h>
#include <assay/cuda/launch.cuh>

namespace assay {
namespace ceilings {

inline constexpr int chains = 8;
inline constexpr int steps = 1 << 13;

template <class T>
__global__ void multiply_add(T factor, T* never) {
  T sums[chains];
  for (int chain = 0; chain < chains; ++chain) sums[chain] = static_cast<T>(threadIdx.x + chain);
#pragma unroll 32
  for (int step = 0; step < steps; ++step) {
    for (T& sum : sums) sum = fma(sum, factor, T{1});
  }
  T total = 0;
  for (const T sum : sums) total += sum;
  if (total < 0) *never = total;
}

inline double min_ms(Device& device, const Device::Work& enqueue) {
  double best_ms = device.time_ms(enqueue);
  for (int repeat = 0; repeat < 5; ++repeat) best_ms = std::min(best_ms, device.time_ms(enqueue));
  return best_ms;
}

template <class T>
double flops_per_s(Device& device) {
  const cuda::Shape shape{32 * cuda::attribute(cudaDevAttrMultiProcessorCount), 256};
  const double ms = min_ms(device, [&] {
    cuda::Stream(device.stream()).launch(multiply_add<T>, shape, T{0.5}, nullptr);
  });
  return 2.0 * chains * steps * shape.blocks * shape.threads / ms * 1e3;
}

template <class Word>
__global__ void read_all(Span<const Word> words, std::uint64_t* never) {
  std::uint64_t sum = 0;
#pragma unroll 4
  for (auto i : cuda::grid_stride(words.size())) {
    const Word word = words[i];
    sum |= word.low ^ word.high;
  }
  if (sum != 0) *never = sum;
}

}  // namespace ceilings

inline Ceilings measure_cuda_ceilings(Device& device) {
  const std::size_t bytes = std::min<std::uint64_t>(1 << 30, device.free_bytes() / 1024 * 256);
  const auto release = [&](std::byte* data) { device.release(data, ASSAY_MEMORY_DEVICE); };
  const std::unique_ptr<std::byte, decltype(release)> both(
      static_cast<std::byte*>(device.allocate(2 * bytes, ASSAY_MEMORY_DEVICE)), release);
  device.fill(both.get(), 0x5a, bytes);
  const double copy_ms =
      ceilings::min_ms(device, [&] { device.enqueue_copy(both.get() + bytes, both.get(), bytes); });
  const Span words(reinterpret_cast<const Bits128*>(both.get()),
                   static_cast<std::int64_t>(2 * bytes / sizeof(Bits128)));
  const double read_ms = ceilings::min_ms(device, [&] {
    cuda::Stream(device.stream())
        .launch(ceilings::read_all<Bits128>, cuda::thread_per_item(words.size() / 4), words,
                nullptr);
  });
  return {2.0 * bytes / copy_ms * 1e3, ceilings::flops_per_s<float>(device),
          ceilings::flops_per_s<double>(device), 2.0 * bytes / read_ms * 1e3};
}

}  // namespace assay
