// The host, in the device's place.
#include "linkable/device.hpp"

#include <new>

namespace assay::library {

bool device_can_reach(const void* /*pointer*/) { return true; }
void* allocate(size_t bytes, CUstream_st* /*stream*/) { return ::operator new(bytes); }
void release(void* memory, CUstream_st* /*stream*/) noexcept { ::operator delete(memory); }
void* allocate_now(size_t bytes) { return ::operator new (bytes, std::align_val_t{256}); }
void release_now(void* memory) noexcept { ::operator delete (memory, std::align_val_t{256}); }
int current_device() { return 0; }
void on_own_stream(const std::function<void(CUstream_st*)>& enqueue) { enqueue(nullptr); }

}  // namespace assay::library
