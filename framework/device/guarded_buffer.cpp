#include "device/guarded_buffer.hpp"

#include "support/text.hpp"

#include <assay/error.hpp>

#include <algorithm>
#include <array>

namespace assay {
namespace {

/// As a float or a double it is tiny, so that a stray addition changes it too.
constexpr int canary = 0xa5;

}  // namespace

GuardedBuffer::GuardedBuffer(Device& device, std::size_t bytes, std::int32_t memory)
    : device_(device),
      bytes_(bytes),
      memory_(memory),
      block_(static_cast<std::byte*>(device.allocate(bytes + 2 * band_bytes, memory))) {
  device_.fill(block_, canary, band_bytes);
  device_.fill(block_ + band_bytes + bytes_, canary, band_bytes);
}

GuardedBuffer::~GuardedBuffer() { device_.release(block_, memory_); }

std::uint64_t GuardedBuffer::checksum() const {
  return device_.checksum(data(), ceil_div<std::size_t>(bytes_, 8));  // May take in some canary.
}

std::optional<std::string> GuardedBuffer::damage() const {
  std::array<unsigned char, band_bytes> band{};
  const auto hit = [](unsigned char byte) { return byte != canary; };

  device_.copy(band.data(), block_ + band_bytes + bytes_, band_bytes);
  if (const auto last = std::find_if(band.rbegin(), band.rend(), hit); last != band.rend()) {
    return "up to " + counted(band.rend() - last, "byte") + " past the end";
  }
  device_.copy(band.data(), block_, band_bytes);
  if (auto* const first = std::find_if(band.begin(), band.end(), hit); first != band.end()) {
    return "up to " + counted(band.end() - first, "byte") + " before the start";
  }
  return std::nullopt;
}

void require_memory(Device& device, std::uint64_t bytes, std::string_view purpose) {
  const std::uint64_t free = device.free_bytes();
  if (bytes <= free) return;
  throw Error(ASSAY_UNAVAILABLE,
              concat("not enough memory for ", purpose, ": needs ", bytes, " bytes (",
                     human_bytes(bytes), "), and ", free, " (", human_bytes(free), ") are free"));
}

}  // namespace assay
