#include "linkable/memory.hpp"

#include "linkable/call.hpp"
#include "linkable/device.hpp"

#include <cstdint>

namespace assay::library {
namespace {

constexpr std::size_t workspace_alignment = 256;

std::uintptr_t address(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

bool overlap(const Region& a, const Region& b) {
  return address(a.data) < address(b.data) + b.bytes && address(b.data) < address(a.data) + a.bytes;
}

}  // namespace

std::size_t with_room_to_align(std::size_t bytes) {
  return bytes == 0 ? 0 : bytes + workspace_alignment - 1;
}

Scratch::Scratch(std::vector<Region> regions, const GivenWorkspace& given, std::size_t bytes)
    : given_(given) {
  if (given.data == nullptr && given.bytes != 0) {
    refuse("workspace is NULL with ", given.bytes, " bytes; give 0 bytes to have one allocated");
  }
  std::erase_if(regions, [](const Region& region) { return region.bytes == 0; });
  for (const Region& region : regions) {
    if (region.data == nullptr) refuse(region.name, " is NULL");
    if (address(region.data) % region.alignment != 0) {
      refuse(region.name, " is not aligned to ", region.alignment, " bytes");
    }
  }
  const std::size_t needed = with_room_to_align(bytes);
  if (given.data != nullptr && needed > 0) {
    if (given.bytes < needed) {
      throw Refusal{ASSAY_CALL_WORKSPACE_TOO_SMALL,
                    concat("the workspace has ", given.bytes, " bytes, needs ", needed)};
    }
    regions.push_back({"workspace", given.data, needed, 1, true});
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
  if (given.data == nullptr && needed > 0) own_ = allocate(needed, given.stream);
}

Scratch::~Scratch() {
  if (own_ != nullptr) release(own_, given_.stream);
}

std::byte* Scratch::get() const {
  auto* const first = static_cast<std::byte*>(own_ != nullptr ? own_ : given_.data);
  return first + -address(first) % workspace_alignment;
}

}  // namespace assay::library
