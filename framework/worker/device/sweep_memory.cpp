#include "worker/device/sweep_memory.hpp"

#include <sys/mman.h>

#include <cstring>

namespace assay {
namespace {

constexpr std::align_val_t huge_page{2 << 20};

}  // namespace

SweepMemory::SweepMemory(std::int64_t bytes)
    : bytes_(bytes), data_(static_cast<char*>(::operator new(bytes, huge_page))) {
  madvise(data(), bytes, MADV_HUGEPAGE);  // Faulting in small pages takes several times as long.
  std::memset(data(), 1, bytes);
}

void SweepMemory::Release::operator()(char* data) const { ::operator delete(data, huge_page); }

// A thread reads from several places at once, to keep more loads in flight. A sanitizer
// would time its own checks, and not the memory.
[[gnu::no_sanitize("address", "undefined")]] void SweepMemory::read() const {
  constexpr int streams = 8;
  const volatile char* bytes = data();
  const std::int64_t stride = bytes_ / streams;
#pragma omp parallel for
  for (std::int64_t i = 0; i < stride; i += 64) {
    for (int stream = 0; stream < streams; ++stream) static_cast<void>(+bytes[stride * stream + i]);
  }
}

}  // namespace assay
