// Checks the caller's arrays and workspace. A fault in a kernel would make the caller's whole CUDA
// context unusable, so the most common causes are rejected before the launch.
#pragma once

#include <assay/call.h>

#include <cstddef>
#include <vector>

namespace assay::library {

struct Region {
  const char* name;
  const void* data;
  std::size_t bytes;
  std::size_t alignment;
  bool written;
};

/// Throws if a region is null, misaligned or unreachable, or overlaps one that is written.
void require_usable(std::vector<Region> regions);

struct GivenWorkspace {
  /// Returns how many bytes are left once it is aligned.
  std::size_t usable_bytes() const;

  void* data;
  std::size_t bytes;
  CUstream_st* stream;
};

/// Returns the size that the caller must provide for a kernel to get `bytes` of aligned workspace.
std::size_t with_room_to_align(std::size_t bytes);

/// The workspace of one call. It is allocated here if the caller provides none.
class Scratch {
 public:
  /// Throws unless the workspace is large enough, and it and the regions are usable.
  Scratch(std::vector<Region> regions, const GivenWorkspace& given, std::size_t bytes);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  /// The pointer is aligned to 256 bytes.
  std::byte* get() const;

 private:
  GivenWorkspace given_;
  void* own_ = nullptr;
};

}  // namespace assay::library
