#include "device/device.hpp"
#include "support/text.hpp"

#include <assay/cpu/simd.hpp>

#include <malloc.h>
#include <omp.h>
#include <unistd.h>
#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <fstream>
#include <vector>

namespace assay {
namespace {

constexpr std::align_val_t alignment{256};

/// The text after "key:" in a file such as /proc/meminfo.
std::string field(const char* file, std::string_view key) {
  std::ifstream in(file);
  for (std::string line; std::getline(in, line);) {
    if (line.starts_with(key)) return boost::trim_copy(line.substr(line.find(':') + 1));
  }
  return {};
}

std::uint64_t kilobytes_field(const char* file, std::string_view key) {
  return std::strtoull(field(file, key).c_str(), nullptr, 10) * 1024;
}

template <class Work>
double least_ms(Work work) {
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
  const double ms = least_ms([&] {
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

double copy_bytes_per_s() {
  constexpr std::int64_t bytes = 256 << 20;
  const std::vector<char> from(bytes, 1);
  std::vector<char> to(bytes);
  const double ms = least_ms([&] {
#pragma omp parallel
    {
      const std::int64_t share = bytes / omp_get_num_threads();
      const std::int64_t begin = share * omp_get_thread_num();
      std::memcpy(&to[begin], &from[begin], share);
    }
  });
  return 2.0 * bytes / ms * 1e3;
}

class HostDevice final : public Device {
 public:
  void* allocate(std::size_t bytes, std::int32_t /*memory*/) override {
    return ::operator new(bytes, alignment);
  }
  void release(void* data, std::int32_t /*memory*/) noexcept override {
    ::operator delete(data, alignment);
  }

  std::uint64_t free_bytes() override {
    std::uint64_t free = kilobytes_field("/proc/meminfo", "MemAvailable");
    std::uint64_t limit = 0;  // Of a container; the file says "max" where there is none.
    if (std::ifstream("/sys/fs/cgroup/memory.max") >> limit) {
      free = std::min(free, limit - std::min(limit, kilobytes_field("/proc/self/status", "VmRSS")));
    }
    return free;
  }
  std::uint64_t used_bytes() override {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
  }

  void fill(void* data, int byte, std::size_t bytes) override { std::memset(data, byte, bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override {
    if (bytes != 0) std::memcpy(to, from, bytes);
  }
  std::uint64_t checksum(const void* data, std::size_t words) override {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < words; ++i) {
      std::uint64_t word = 0;
      std::memcpy(&word, static_cast<const std::byte*>(data) + 8 * i, 8);
      sum += checksum_term(word, static_cast<std::int64_t>(i));
    }
    return sum;
  }

  void* stream() override { return nullptr; }
  void synchronise() override {}

  /// Every thread reads, since each has caches of its own.
  void flush_cache() override {
    constexpr long line = 64;
    if (ballast_.empty()) {
      ballast_.assign(std::clamp(2 * sysconf(_SC_LEVEL3_CACHE_SIZE), 32L << 20, 256L << 20), 1);
    }
    const volatile char* ballast = ballast_.data();
#pragma omp parallel for
    for (long i = 0; i < std::ssize(ballast_); i += line) static_cast<void>(+ballast[i]);
  }

  double time_ms(const std::function<void()>& enqueue) override { return wall_ms(enqueue); }
  double transfer_ms(void* /*data*/, std::size_t /*bytes*/, bool /*upload*/) override { return 0; }

  DeviceFacts describe() override {
    const std::string model = field("/proc/cpuinfo", "model name");
    return {.model = model.empty() ? "CPU" : model,
            .details = {{"threads", std::to_string(omp_get_max_threads())},
                        {"memory", human_bytes(kilobytes_field("/proc/meminfo", "MemTotal"))}}};
  }

  Ceilings measure_ceilings() override {
    return {copy_bytes_per_s(), flops_per_s<float>(), flops_per_s<double>()};
  }

 private:
  std::vector<char> ballast_;
};

}  // namespace

std::unique_ptr<Device> make_host_device() { return std::make_unique<HostDevice>(); }

double wall_ms(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

}  // namespace assay
