// The memory, stream and clock of the CPU or of a GPU. Only a worker has one.
#pragma once

#include "model/device_facts.hpp"

#include <assay/random.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace assay {

/// At least this much is unmapped on each side of fenced memory.
inline constexpr std::size_t fence_bytes = 1 << 20;

using Bytes = std::span<const std::byte>;

/// What some work allocated.
struct MemoryUse {
  std::int64_t peak = 0;
  std::int64_t net = 0;
  /// Every allocation was counted. Otherwise these come from the free memory before and after,
  /// which loading code and other processes change too.
  bool exact = false;
};

/// Calls finish their work before they return, unless their names say that they enqueue it.
class Device {
 public:
  using Work = std::function<void()>;

  virtual ~Device() = default;

  /// Aligned to 256 bytes. `memory` is ASSAY_MEMORY_DEVICE or ASSAY_MEMORY_HOST.
  virtual void* allocate(std::size_t bytes, std::int32_t memory) = 0;
  virtual void release(void* data, std::int32_t memory) noexcept = 0;
  /// Whole pages between unmapped ones, or nothing if such memory cannot be fenced.
  virtual std::span<std::byte> allocate_fenced(std::size_t bytes, std::int32_t memory) = 0;
  virtual void release_fenced(std::span<std::byte> pages) noexcept = 0;
  virtual std::uint64_t free_bytes() = 0;
  virtual MemoryUse meter(const Work& work) = 0;
  /// The most memory that `work` held at once, even if it freed that again. It may slow the work.
  virtual std::int64_t watched_peak(const Work& work) { return meter(work).peak; }

  /// Null on the host, where a call does its work at once.
  virtual void* stream() = 0;
  virtual void enqueue_fill(void* data, int byte, std::size_t bytes) = 0;
  /// Either end may be in plain host memory.
  virtual void enqueue_copy(void* to, const void* from, std::size_t bytes) = 0;
  /// Long enough for work on another stream to overtake what follows.
  virtual void enqueue_delay() = 0;
  /// Waits for all work, and throws if any of it failed.
  virtual void synchronise() = 0;

  void fill(void* data, int byte, std::size_t bytes) {
    enqueue_fill(data, byte, bytes);
    synchronise();
  }
  void copy(void* to, const void* from, std::size_t bytes) {
    enqueue_copy(to, from, bytes);
    synchronise();
  }
  /// For each range, at any alignment, the sum of its words' checksum_term. One call for many
  /// ranges spares a GPU as many waits.
  virtual std::vector<std::uint64_t> checksums(const std::vector<Bytes>& ranges) = 0;

  /// What `enqueue` does besides putting work on the stream. That work may be thrown away.
  virtual std::optional<std::string> capture_violation(const Work& enqueue) = 0;
  /// A setting that has been changed, and would bear on the next variant.
  virtual std::optional<std::string> changed_setting() = 0;

  /// Evicts the last-level cache. May only enqueue that on the stream.
  virtual void flush_cache() = 0;
  /// By the device's clock: what `enqueue` puts on the stream.
  virtual double time_ms(const Work& enqueue) = 0;
  /// Overwrites `data` if it is an upload. Zero where there is nothing to transfer.
  virtual double transfer_ms(void* data, std::size_t bytes, bool upload) = 0;

  /// Without the ceilings.
  virtual DeviceFacts describe() = 0;
  virtual Ceilings measure_ceilings() = 0;
};

/// A word is 8 bytes, and the last is filled up with zeros.
ASSAY_HOST_DEVICE inline std::uint64_t checksum_term(std::uint64_t word, std::int64_t index) {
  return mix_bits(word + 0x9e3779b97f4a7c15ULL * static_cast<std::uint64_t>(index + 1));
}

std::uint64_t host_checksum(Bytes range);

std::unique_ptr<Device> make_host_device();

/// Loads the CUDA module. Throws ASSAY_UNAVAILABLE with the reason if there is no such GPU.
std::unique_ptr<Device> make_cuda_device(int gpu);

/// By the host's clock.
double wall_ms(const Device::Work& work);

}  // namespace assay
