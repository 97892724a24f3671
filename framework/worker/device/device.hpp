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

/// The guard pages on each side of an allocation cover at least this many bytes.
inline constexpr std::size_t guard_page_bytes = 1 << 20;

using Bytes = std::span<const std::byte>;

struct MemoryUse {
  std::int64_t peak = 0;
  std::int64_t net = 0;
  /// True if every allocation was counted. Otherwise the figures come from the free memory before
  /// and after the work, which code loading and other processes also change.
  bool exact = false;
};

/// Calls finish their work before they return, unless their names say that they enqueue it.
class Device {
 public:
  using Work = std::function<void()>;

  virtual ~Device() = default;

  /// Allocates with 256-byte alignment. `memory` is ASSAY_MEMORY_DEVICE or ASSAY_MEMORY_HOST.
  virtual void* allocate(std::size_t bytes, std::int32_t memory) = 0;
  virtual void release(void* data, std::int32_t memory) noexcept = 0;
  /// Returns whole pages between guard pages, or an empty span if `memory` does not support them.
  virtual std::span<std::byte> allocate_guarded(std::size_t bytes, std::int32_t memory) = 0;
  virtual void release_guarded(std::span<std::byte> pages) noexcept = 0;
  virtual std::uint64_t free_bytes() = 0;
  virtual MemoryUse meter(const Work& work) = 0;
  /// Returns the peak bytes that `work` held, even if it freed them again. It may slow the work.
  virtual std::int64_t watched_peak(const Work& work) { return meter(work).peak; }

  /// Returns null on the host, where every call is synchronous.
  virtual void* stream() = 0;
  virtual void enqueue_fill(void* data, int byte, std::size_t bytes) = 0;
  /// The source and the destination may each be in pageable host memory.
  virtual void enqueue_copy(void* to, const void* from, std::size_t bytes) = 0;
  /// Delays the stream long enough for work on another stream to overtake what follows.
  virtual void enqueue_delay() = 0;
  /// From now on enqueue_gate has an effect, and time_ms uses it.
  virtual void allow_for_slow_callers() {}
  /// Holds the stream until the next synchronise, or for about 20 ms if that is sooner.
  virtual void enqueue_gate() {}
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
  /// Returns the sum of checksum_term over the words of each range, which may have any alignment.
  /// Passing many ranges in one call lets a GPU synchronise only once.
  virtual std::vector<std::uint64_t> checksums(const std::vector<Bytes>& ranges) = 0;

  /// Describes what `enqueue` does besides enqueueing on the stream. Its work may be discarded.
  virtual std::optional<std::string> capture_violation(const Work& enqueue) = 0;
  /// Describes a device setting that was changed and would affect the next variant, if any.
  virtual std::optional<std::string> changed_setting() = 0;

  /// Evicts the last-level cache. The eviction may only be enqueued when this returns.
  virtual void flush_cache() = 0;
  /// Times the work that `enqueue` puts on the stream, using the device's clock.
  virtual double time_ms(const Work& enqueue) = 0;
  /// The same for work that calls `lap`. Returns the time from each call to the next, or to the
  /// end.
  virtual std::vector<double> laps_ms(const std::function<void(const Work& lap)>& enqueue) = 0;
  virtual ClockReading read_clock() { return {}; }
  /// Times a transfer, or returns zero if the device needs none. An upload overwrites `data`.
  virtual double transfer_ms(void* data, std::size_t bytes, bool upload) = 0;

  /// Returns the device's facts, except for the ceilings (peak bandwidth and flop rates).
  virtual DeviceFacts describe() = 0;
  virtual Ceilings measure_ceilings() = 0;
};

/// A word is 8 bytes, and the last word of a range is padded with zeros.
ASSAY_HOST_DEVICE inline std::uint64_t checksum_term(std::uint64_t word, std::int64_t index) {
  return mix_bits(word + 0x9e3779b97f4a7c15ULL * static_cast<std::uint64_t>(index + 1));
}

std::uint64_t host_checksum(Bytes range);

std::unique_ptr<Device> make_host_device();

/// Loads the CUDA module. Throws ASSAY_UNAVAILABLE with the reason if there is no such GPU.
std::unique_ptr<Device> make_cuda_device(int gpu);

double wall_ms(const Device::Work& work);

}  // namespace assay
