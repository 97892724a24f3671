#include "worker/device/host_ceilings.hpp"

#include "worker/device/device.hpp"
#include "worker/device/sweep_memory.hpp"

#include <assay/cpu/simd.hpp>

#include <omp.h>

#include <algorithm>
#include <cstring>

namespace assay {
namespace {

/// Runs enough independent chains of multiply-adds to hide their latency. Returns their flops.
template <class T, int Bytes>
double multiply_add() {
  using Vector = cpu::Vector<T, Bytes>;
  constexpr int chains = 12;
  constexpr int steps = 1 << 14;
  volatile T opaque = 0.5;
  const Vector factor = Vector{} + opaque;
  Vector sums[chains];
  for (Vector& sum : sums) sum = Vector{} + opaque;
  for (int step = 0; step < steps; ++step) {
#pragma GCC unroll 12
    for (int chain = 0; chain < chains; ++chain) sums[chain] = sums[chain] * factor + factor;
  }
  for (int chain = 1; chain < chains; ++chain) sums[0] += sums[chain];
  for (std::size_t i = 0; i < Bytes / sizeof(T); ++i) opaque = sums[0][i];
  return 2.0 * chains * steps * Bytes / sizeof(T);
}

template <class T>
double flops_per_s() {
  const auto trial = [] {
    double rate = 0;
#pragma omp parallel reduction(+ : rate)
    {
      double flops = 0;
      double ms = 0;
#pragma omp barrier
      while (ms < 5) {
        ms += wall_ms([&] {
          cpu::with_simd([&](auto bytes) { flops += multiply_add<T, decltype(bytes)::value>(); });
        });
      }
      rate += flops / ms * 1e3;
    }
    return rate;
  };
  return std::max({trial(), trial(), trial()});
}

constexpr std::int64_t streamed_bytes = 256 << 20;

template <class Work>
double streamed_per_s(Work work) {
  return streamed_bytes / std::min({wall_ms(work), wall_ms(work), wall_ms(work)}) * 1e3;
}

}  // namespace

Ceilings measure_host_ceilings() {
  const SweepMemory from(streamed_bytes);
  const SweepMemory to(streamed_bytes);
  const auto copy = [&] {
#pragma omp parallel
    {
      const std::int64_t share = streamed_bytes / omp_get_num_threads();
      const std::int64_t begin = share * omp_get_thread_num();
      std::memcpy(to.data() + begin, from.data() + begin, share);
    }
  };
  return {2 * streamed_per_s(copy), flops_per_s<float>(), flops_per_s<double>(),
          streamed_per_s([&] { from.read(); })};
}

}  // namespace assay
