// Device memory with canary bytes, or an unmapped page, on each side.
#pragma once

#include "worker/device/device.hpp"

#include <assay/abi.h>

namespace assay {

enum class Placement {
  ordinary,      ///< As a user's would be, aligned to 256 bytes.
  misaligned,    ///< Aligned no further than it must be.
  after_fence,   ///< Its start is against an unmapped page.
  before_fence,  ///< Its end is, as nearly as its alignment allows.
};

class GuardedBuffer {
 public:
  GuardedBuffer(Device& device, std::size_t bytes, std::int32_t memory = ASSAY_MEMORY_DEVICE);
  GuardedBuffer(const GuardedBuffer&) = delete;
  GuardedBuffer& operator=(const GuardedBuffer&) = delete;
  ~GuardedBuffer();

  /// Never null.
  void* data() const { return data_; }
  std::size_t bytes() const { return bytes_; }

  /// Says whether it has moved, and so lost its content. The alignment is at most 256. Like the
  /// constructor, it only enqueues the writing of the canaries.
  bool place(Placement placement, std::size_t alignment);
  /// The unmapped addresses next to it, if there are any.
  std::span<const std::byte> fence() const { return fence_; }

  void enqueue_poison(int byte) { device_.enqueue_fill(data_, byte, bytes_); }

  Bytes content() const { return {data_, bytes_}; }
  Bytes canaries_before() const { return {data_ - before_, before_}; }
  Bytes canaries_after() const { return {data_ + bytes_, after_}; }
  /// Where a canary was overwritten, as in "up to 4 bytes past the end", given the checksums of the
  /// canaries.
  std::optional<std::string> damage(std::uint64_t before, std::uint64_t after) const;

 private:
  static constexpr std::size_t band_bytes = 4096;
  static constexpr std::size_t slack_bytes = 2 * band_bytes + 256;

  Device& device_;
  std::size_t bytes_;
  std::int32_t memory_;
  std::byte* block_;
  std::span<std::byte> pages_;

  std::byte* data_ = nullptr;
  std::size_t before_ = 0;  ///< The canary bytes on each side.
  std::size_t after_ = 0;
  std::span<const std::byte> fence_;
};

/// Throws ASSAY_UNAVAILABLE, with the bytes needed and free, unless `bytes` more would fit.
void require_memory(Device& device, std::uint64_t bytes, std::string_view purpose);

}  // namespace assay
