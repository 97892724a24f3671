#include "worker/device/heap_meter.hpp"

#include <malloc.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>

namespace {

std::atomic<bool> metering{false};
std::atomic<std::int64_t> live_bytes{0};
std::atomic<std::int64_t> peak_bytes{0};

void count(const volatile void* block, int sign) {
  if (block == nullptr || !metering.load(std::memory_order_relaxed)) return;
  const auto bytes = static_cast<std::int64_t>(malloc_usable_size(const_cast<void*>(block)));
  const std::int64_t live = live_bytes += sign * bytes;
  std::int64_t peak = peak_bytes;
  while (live > peak && !peak_bytes.compare_exchange_weak(peak, live)) {
  }
}

}  // namespace

#ifdef __SANITIZE_ADDRESS__

// AddressSanitizer replaces malloc, so allocations are counted through its hooks.
extern "C" void __sanitizer_malloc_hook(const volatile void* block, std::size_t /*bytes*/) {
  count(block, 1);
}
extern "C" void __sanitizer_free_hook(const volatile void* block) { count(block, -1); }

#else

// These definitions override glibc's in every library that the program loads.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

void* __libc_malloc(std::size_t bytes);
void* __libc_calloc(std::size_t items, std::size_t bytes);
void* __libc_realloc(void* block, std::size_t bytes);
void* __libc_memalign(std::size_t alignment, std::size_t bytes);
void __libc_free(void* block);

static void* counted(void* block) {
  count(block, 1);
  return block;
}

void* malloc(std::size_t bytes) noexcept { return counted(__libc_malloc(bytes)); }
void* calloc(std::size_t items, std::size_t bytes) noexcept {
  return counted(__libc_calloc(items, bytes));
}
void* memalign(std::size_t alignment, std::size_t bytes) noexcept {
  return counted(__libc_memalign(alignment, bytes));
}
void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  return memalign(alignment, bytes);
}

int posix_memalign(void** block, std::size_t alignment, std::size_t bytes) noexcept {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* const made = memalign(alignment, bytes);
  if (made == nullptr) return ENOMEM;
  *block = made;
  return 0;
}

void* realloc(void* block, std::size_t bytes) noexcept {
  count(block, -1);
  void* const moved = __libc_realloc(block, bytes);
  count(moved != nullptr || bytes == 0 ? moved : block, 1);
  return moved;
}

void free(void* block) noexcept {
  count(block, -1);
  __libc_free(block);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif

assay::HeapMeter::HeapMeter() noexcept {
  live_bytes = peak_bytes = 0;
  metering = true;
}
assay::HeapMeter::~HeapMeter() { metering = false; }
std::int64_t assay::HeapMeter::peak() noexcept { return peak_bytes; }
std::int64_t assay::HeapMeter::net() noexcept { return live_bytes; }
