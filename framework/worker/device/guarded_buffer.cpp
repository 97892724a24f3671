#include "worker/device/guarded_buffer.hpp"

#include "base/text.hpp"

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
      block_(static_cast<std::byte*>(device.allocate(bytes + slack_bytes, memory))) {
  place(Placement::ordinary, 0);
}

GuardedBuffer::~GuardedBuffer() {
  device_.release(block_, memory_);
  if (!pages_.empty()) device_.release_fenced(pages_);
}

bool GuardedBuffer::place(Placement placement, std::size_t alignment) {
  bool fenced = placement == Placement::after_fence || placement == Placement::before_fence;
  if (fenced && pages_.empty()) pages_ = device_.allocate_fenced(bytes_ + slack_bytes, memory_);
  fenced = fenced && !pages_.empty();

  std::byte* const former = data_;
  before_ = after_ = band_bytes;
  fence_ = {};
  if (!fenced) {
    data_ = block_ + band_bytes + (placement == Placement::misaligned ? alignment % 256 : 0);
  } else if (placement == Placement::after_fence) {
    data_ = pages_.data();
    before_ = 0;
    fence_ = {data_ - fence_bytes, fence_bytes};
  } else {
    after_ = (pages_.size() - bytes_) % alignment;
    data_ = pages_.data() + pages_.size() - bytes_ - after_;
    fence_ = {pages_.data() + pages_.size(), fence_bytes};
  }
  if (data_ == former) return false;
  device_.enqueue_fill(data_ - before_, canary, before_);
  device_.enqueue_fill(data_ + bytes_, canary, after_);
  return true;
}

std::optional<std::string> GuardedBuffer::damage(std::uint64_t before, std::uint64_t after) const {
  std::array<std::byte, band_bytes> band{};
  band.fill(std::byte{canary});
  const auto hit = [](std::byte byte) { return byte != std::byte{canary}; };
  if (after != host_checksum({band.data(), after_})) {
    device_.copy(band.data(), data_ + bytes_, after_);
    return "up to " + counted(band.rend() - std::find_if(band.rbegin(), band.rend(), hit), "byte") +
           " past the end";
  }
  if (before != host_checksum({band.data(), before_})) {
    device_.copy(band.data() + band_bytes - before_, data_ - before_, before_);
    return "up to " + counted(band.end() - std::find_if(band.begin(), band.end(), hit), "byte") +
           " before the start";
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
