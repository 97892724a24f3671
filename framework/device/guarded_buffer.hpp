// Device memory between two bands of canary bytes.
#pragma once

#include "device/device.hpp"

#include <assay/abi.h>

#include <optional>
#include <string>

namespace assay {

class GuardedBuffer {
 public:
  GuardedBuffer(Device& device, std::size_t bytes, std::int32_t memory = ASSAY_MEMORY_DEVICE);
  GuardedBuffer(const GuardedBuffer&) = delete;
  GuardedBuffer& operator=(const GuardedBuffer&) = delete;
  ~GuardedBuffer();

  /// Aligned to 256 bytes, and never null.
  void* data() const { return block_ + band_bytes; }
  std::size_t bytes() const { return bytes_; }

  void poison(int byte) { device_.fill(data(), byte, bytes_); }
  std::uint64_t checksum() const;

  /// Where a canary was overwritten, as in "4 bytes past the end".
  std::optional<std::string> damage() const;

 private:
  static constexpr std::size_t band_bytes = 4096;

  Device& device_;
  std::size_t bytes_;
  std::int32_t memory_;
  std::byte* block_;
};

/// Throws ASSAY_UNAVAILABLE, with the bytes needed and free, unless `bytes` more would fit.
void require_memory(Device& device, std::uint64_t bytes, std::string_view purpose);

}  // namespace assay
