// The memory, stream and clock of the CPU or of a GPU. Only a worker has one.
#pragma once

#include "device/facts.hpp"

#include <assay/random.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace assay {

/// Calls finish their work before they return, unless they say otherwise.
class Device {
 public:
  virtual ~Device() = default;

  /// Aligned to 256 bytes. `memory` is ASSAY_MEMORY_DEVICE or ASSAY_MEMORY_HOST.
  virtual void* allocate(std::size_t bytes, std::int32_t memory) = 0;
  virtual void release(void* data, std::int32_t memory) noexcept = 0;
  virtual std::uint64_t free_bytes() = 0;
  /// Rises by what this process allocates.
  virtual std::uint64_t used_bytes() = 0;

  virtual void fill(void* data, int byte, std::size_t bytes) = 0;
  /// Either end may be in plain host memory.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  /// The sum of checksum_term over the 8-byte words.
  virtual std::uint64_t checksum(const void* data, std::size_t words) = 0;

  virtual void* stream() = 0;
  /// Waits for all work, and throws if any of it failed.
  virtual void synchronise() = 0;
  /// Evicts the last-level cache. May only enqueue that on the stream.
  virtual void flush_cache() = 0;
  /// By the device's clock: what `enqueue` puts on the stream.
  virtual double time_ms(const std::function<void()>& enqueue) = 0;
  /// Overwrites `data` if it is an upload. Zero where there is nothing to transfer.
  virtual double transfer_ms(void* data, std::size_t bytes, bool upload) = 0;

  /// Without the ceilings.
  virtual DeviceFacts describe() = 0;
  virtual Ceilings measure_ceilings() = 0;
};

ASSAY_HOST_DEVICE inline std::uint64_t checksum_term(std::uint64_t word, std::int64_t index) {
  return mix_bits(word + mix_bits(static_cast<std::uint64_t>(index)));
}

std::unique_ptr<Device> make_host_device();

/// Loads the CUDA module. Throws ASSAY_UNAVAILABLE with the reason if there is no such GPU.
std::unique_ptr<Device> make_cuda_device(int gpu);

/// By the host's clock.
double wall_ms(const std::function<void()>& work);

}  // namespace assay
