#include "linkable/memory.hpp"

#include "linkable/call.hpp"
#include "linkable/device.hpp"

#include <algorithm>
#include <cstdint>

namespace assay::library {
namespace {

constexpr std::size_t workspace_alignment = 256;

std::uintptr_t address(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

std::size_t padding(const void* pointer) { return -address(pointer) % workspace_alignment; }

bool overlap(const Region& a, const Region& b) {
  return address(a.data) < address(b.data) + b.bytes && address(b.data) < address(a.data) + a.bytes;
}

}  // namespace

std::size_t with_room_to_align(std::size_t bytes) {
  return bytes == 0 ? 0 : bytes + workspace_alignment - 1;
}

void require_usable(std::vector<Region> regions) {
  std::erase_if(regions, [](const Region& region) { return region.bytes == 0; });
  for (const Region& region : regions) {
    if (region.data == nullptr) refuse(region.name, " is NULL");
    if (address(region.data) % region.alignment != 0) {
      refuse(region.name, " is not aligned to ", region.alignment, " bytes");
    }
  }
  for (auto later = regions.begin(); later != regions.end(); ++later) {
    for (auto earlier = regions.begin(); earlier != later; ++earlier) {
      if ((earlier->written || later->written) && overlap(*earlier, *later)) {
        refuse("the ", later->name, " overlaps the ", earlier->name);
      }
    }
  }
  for (const Region& region : regions) {
    if (!device_can_reach(region.data))
      refuse(region.name, " is not memory that the current device can reach");
  }
}

std::size_t GivenWorkspace::usable_bytes() const { return bytes - std::min(bytes, padding(data)); }

Scratch::Scratch(std::vector<Region> regions, const GivenWorkspace& given, std::size_t bytes)
    : given_(given) {
  if (given.data == nullptr && given.bytes != 0) {
    refuse("workspace is NULL with ", given.bytes, " bytes; give 0 bytes to have one allocated");
  }
  if (given.data != nullptr && bytes > 0) {
    if (given.usable_bytes() < bytes) {
      throw Refusal{
          ASSAY_CALL_WORKSPACE_TOO_SMALL,
          concat("the workspace has ", given.bytes, " bytes, needs ", with_room_to_align(bytes))};
    }
    regions.push_back({"workspace", given.data, padding(given.data) + bytes, 1, true});
  }
  require_usable(std::move(regions));
  if (given.data == nullptr && bytes > 0) own_ = allocate(with_room_to_align(bytes), given.stream);
}

Scratch::~Scratch() {
  if (own_ != nullptr) release(own_, given_.stream);
}

std::byte* Scratch::get() const {
  auto* const first = static_cast<std::byte*>(own_ != nullptr ? own_ : given_.data);
  return first + padding(first);
}

}  // namespace assay::library
