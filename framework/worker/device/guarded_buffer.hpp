// Device memory with canary bytes or a guard page on each side.
#pragma once

#include "worker/device/device.hpp"

#include <assay/abi.h>

namespace assay {

enum class Placement {
  ordinary,           ///< The buffer is aligned to 256 bytes, as a user's would be.
  misaligned,         ///< The buffer has only the alignment that it requires.
  after_guard_page,   ///< The buffer starts right after a guard page.
  before_guard_page,  ///< The buffer ends as close to a guard page as its alignment allows.
};

class GuardedBuffer {
 public:
  GuardedBuffer(Device& device, std::size_t bytes, std::int32_t memory = ASSAY_MEMORY_DEVICE);
  GuardedBuffer(const GuardedBuffer&) = delete;
  GuardedBuffer& operator=(const GuardedBuffer&) = delete;
  ~GuardedBuffer();

  /// The pointer is never null.
  void* data() const { return data_; }
  std::size_t bytes() const { return bytes_; }

  /// Returns true if the buffer moved, which loses its content. `alignment` is at most 256. Like
  /// the constructor, this only enqueues the writes of the canaries. A misaligned buffer is offset
  /// by `steps` times `alignment`.
  bool place(Placement placement, std::size_t alignment, std::size_t steps = 1);
  /// Returns the unmapped addresses next to the buffer, if there are any.
  std::span<const std::byte> guard_page() const { return guard_page_; }

  void enqueue_poison(int byte) { device_.enqueue_fill(data_, byte, bytes_); }

  Bytes content() const { return {data_, bytes_}; }
  Bytes canaries_before() const { return {data_ - before_, before_}; }
  Bytes canaries_after() const { return {data_ + bytes_, after_}; }
  /// Takes the checksums of the canaries, and returns where one was overwritten, as in "up to 4
  /// bytes past the end".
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
  std::size_t before_ = 0;  ///< These two count the canary bytes on each side.
  std::size_t after_ = 0;
  std::span<const std::byte> guard_page_;
};

/// Throws ASSAY_UNAVAILABLE, with the bytes needed and free, unless `bytes` more would fit.
void require_memory(Device& device, std::uint64_t bytes, std::string_view purpose);

}  // namespace assay
