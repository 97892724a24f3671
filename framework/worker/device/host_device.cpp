#include "base/memory_limit.hpp"
#include "base/text.hpp"
#include "worker/device/device.hpp"
#include "worker/device/heap_meter.hpp"
#include "worker/device/host_ceilings.hpp"
#include "worker/device/sweep_memory.hpp"
#include "worker/load/library.hpp"

#include <assay/cpu/simd.hpp>

#include <omp.h>
#include <sys/mman.h>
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

/// Returns the text after "key:" in a file such as /proc/meminfo.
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

class HostDevice final : public Device {
 public:
  void* allocate(std::size_t bytes, std::int32_t /*memory*/) override {
    return ::operator new(bytes, alignment);
  }
  void release(void* data, std::int32_t /*memory*/) noexcept override {
    ::operator delete(data, alignment);
  }

  std::span<std::byte> allocate_guarded(std::size_t bytes, std::int32_t /*memory*/) override {
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    bytes = ceil_div(bytes, page) * page;
    void* all =
        mmap(nullptr, bytes + 2 * guard_page_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (all == MAP_FAILED) throw std::bad_alloc();
    const std::span pages(static_cast<std::byte*>(all) + guard_page_bytes, bytes);
    if (mprotect(pages.data(), bytes, PROT_READ | PROT_WRITE) == 0) return pages;
    release_guarded(pages);
    throw std::bad_alloc();
  }
  void release_guarded(std::span<std::byte> pages) noexcept override {
    munmap(pages.data() - guard_page_bytes, pages.size() + 2 * guard_page_bytes);
  }

  std::uint64_t free_bytes() override {
    static const std::uint64_t limit = memory_limit();
    return std::min(kilobytes_field("/proc/meminfo", "MemAvailable"),
                    limit - std::min(limit, kilobytes_field("/proc/self/status", "VmRSS")));
  }
  MemoryUse meter(const Work& work) override {
    const HeapMeter meter;
    work();
    return {HeapMeter::peak(), HeapMeter::net(), true};
  }

  void* stream() override { return nullptr; }
  void enqueue_fill(void* data, int byte, std::size_t bytes) override {
    std::memset(data, byte, bytes);
  }
  void enqueue_copy(void* to, const void* from, std::size_t bytes) override {
    if (bytes != 0) std::memcpy(to, from, bytes);
  }
  void enqueue_delay() override {}
  void synchronise() override {}

  std::vector<std::uint64_t> checksums(const std::vector<Bytes>& ranges) override {
    std::vector<std::uint64_t> sums(ranges.size());
    std::ranges::transform(ranges, sums.begin(), host_checksum);
    return sums;
  }

  std::optional<std::string> capture_violation(const Work& /*enqueue*/) override {
    return std::nullopt;
  }
  std::optional<std::string> changed_setting() override {
    if (omp_get_max_threads() != threads_) return "left OpenMP's number of threads changed";
    if (!has_default_arithmetic())
      return "left the rounding mode or the flushing of subnormals changed";
    return std::nullopt;
  }

  void flush_cache() override {
    if (!flushed_with_)
      flushed_with_.emplace(std::clamp(2 * sysconf(_SC_LEVEL3_CACHE_SIZE), 32L << 20, 256L << 20));
    flushed_with_->read();
  }

  double time_ms(const Work& enqueue) override { return wall_ms(enqueue); }
  std::vector<double> laps_ms(const std::function<void(const Work&)>& enqueue) override {
    std::vector<std::chrono::steady_clock::time_point> times;
    const Work lap = [&] { times.push_back(std::chrono::steady_clock::now()); };
    enqueue(lap);
    lap();
    std::vector<double> laps;
    for (std::size_t i = 1; i < times.size(); ++i)
      laps.push_back(std::chrono::duration<double, std::milli>(times[i] - times[i - 1]).count());
    return laps;
  }
  double transfer_ms(void* /*data*/, std::size_t /*bytes*/, bool /*upload*/) override { return 0; }

  DeviceFacts describe() override {
    const std::string model = field("/proc/cpuinfo", "model name");
    return {.model = model.empty() ? "CPU" : model,
            .details = {{"threads", std::to_string(omp_get_max_threads())},
                        {"memory", human_bytes(kilobytes_field("/proc/meminfo", "MemTotal"))}}};
  }

  Ceilings measure_ceilings() override { return measure_host_ceilings(); }

 private:
  int threads_ = omp_get_max_threads();
  std::optional<SweepMemory> flushed_with_;
};

}  // namespace

std::uint64_t host_checksum(Bytes range) {
  const auto term = [&](std::size_t index, std::size_t bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, &range[8 * index], bytes);
    return checksum_term(word, static_cast<std::int64_t>(index));
  };
  const std::size_t words = range.size() / 8;
  std::uint64_t sum = range.size() % 8 != 0 ? term(words, range.size() % 8) : 0;
  constexpr std::size_t chunk = 1 << 13;
#pragma omp parallel for reduction(+ : sum) if (words > 1 << 16)
  for (std::size_t first = 0; first < words; first += chunk) {
    cpu::with_simd([&](auto /*bytes*/) {
      const std::size_t end = std::min(first + chunk, words);
      std::uint64_t own = 0;
      for (std::size_t i = first; i < end; ++i) own += term(i, 8);
      sum += own;
    });
  }
  return sum;
}

std::unique_ptr<Device> make_host_device() { return std::make_unique<HostDevice>(); }

double wall_ms(const Device::Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

}  // namespace assay
