#include "worker/device/host_ceilings.hpp"

#include "worker/device/device.hpp"

#include <assay/cpu/simd.hpp>

#include <omp.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace assay {
namespace {

template <class Work>
double min_ms(Work work) {
  return std::min({wall_ms(work), wall_ms(work), wall_ms(work)});
}

/// Runs enough independent chains of multiply-adds to hide their latency. Returns their flops.
template <class T, int Bytes>
double multiply_add() {
  using Vector = cpu::Vector<T, Bytes>;
  constexpr int chains = 12;
  constexpr int steps = 1 << 21;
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
  double flops = 0;
  const double ms = min_ms([&] {
    flops = 0;
#pragma omp parallel
    {
      double mine = 0;
      cpu::with_simd([&](auto bytes) { mine = multiply_add<T, decltype(bytes)::value>(); });
#pragma omp atomic
      flops += mine;
    }
  });
  return flops / ms * 1e3;
}

constexpr std::int64_t streamed_bytes = 256 << 20;

/// Each thread calls `part(begin, bytes)` for its share of `streamed_bytes`.
template <class Part>
double streamed_per_s(Part part) {
  const double ms = min_ms([&] {
#pragma omp parallel
    {
      const std::int64_t share = streamed_bytes / omp_get_num_threads();
      part(share * omp_get_thread_num(), share);
    }
  });
  return streamed_bytes / ms * 1e3;
}

/// Reads one byte per cache line, from several places at once to keep more loads in flight.
void read_lines(const volatile char* data, std::int64_t bytes) {
  constexpr int streams = 8;
  for (std::int64_t i = 0; i < bytes / streams; i += 64) {
    for (int stream = 0; stream < streams; ++stream)
      static_cast<void>(+data[bytes / streams * stream + i]);
  }
}

}  // namespace

Ceilings measure_host_ceilings() {
  const std::vector<char> from(streamed_bytes, 1);
  std::vector<char> to(streamed_bytes);
  return {2 * streamed_per_s(
                  [&](auto begin, auto bytes) { std::memcpy(&to[begin], &from[begin], bytes); }),
          flops_per_s<float>(), flops_per_s<double>(),
          streamed_per_s([&](auto begin, auto bytes) { read_lines(&from[begin], bytes); })};
}

}  // namespace assay
