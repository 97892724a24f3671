#include "worker/device/guarded_buffer.hpp"

#include "base/text.hpp"

#include <assay/error.hpp>

#include <algorithm>
#include <array>

namespace assay {
namespace {

/// This pattern is a tiny float or double, so a stray addition also changes it.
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
  if (!pages_.empty()) device_.release_guarded(pages_);
}

bool GuardedBuffer::place(Placement placement, std::size_t alignment, std::size_t steps) {
  bool guarded =
      placement == Placement::after_guard_page || placement == Placement::before_guard_page;
  if (guarded && pages_.empty()) pages_ = device_.allocate_guarded(bytes_ + slack_bytes, memory_);
  guarded = guarded && !pages_.empty();

  std::byte* const former = data_;
  before_ = after_ = band_bytes;
  guard_page_ = {};
  if (!guarded) {
    data_ =
        block_ + band_bytes + (placement == Placement::misaligned ? steps * alignment % 256 : 0);
  } else if (placement == Placement::after_guard_page) {
    data_ = pages_.data();
    before_ = 0;
    guard_page_ = {data_ - guard_page_bytes, guard_page_bytes};
  } else {
    after_ = (pages_.size() - bytes_) % alignment;
    data_ = pages_.data() + pages_.size() - bytes_ - after_;
    guard_page_ = {pages_.data() + pages_.size(), guard_page_bytes};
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
