// Checks the caller's arrays and workspace. A kernel's fault would spoil the caller's whole
// context, so its commonest causes are refused.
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

struct GivenWorkspace {
  void* data;
  std::size_t bytes;
  CUstream_st* stream;
};

/// What the caller must give for a kernel to have `bytes` of aligned workspace.
std::size_t with_room_to_align(std::size_t bytes);

/// The workspace of one call: the caller's, or else its own.
class Scratch {
 public:
  /// Refuses regions that cannot be used, apart or together.
  Scratch(std::vector<Region> regions, const GivenWorkspace& given, std::size_t bytes);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  /// Aligned to 256 bytes.
  std::byte* get() const;

 private:
  GivenWorkspace given_;
  void* own_ = nullptr;
};

}  // namespace assay::library
