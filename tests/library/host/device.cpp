// The host, in the device's place.
#include "linkable/device.hpp"

#include <new>

namespace assay::library {

bool device_can_reach(const void* /*pointer*/) { return true; }
void* allocate(size_t bytes, CUstream_st* /*stream*/) { return ::operator new(bytes); }
void release(void* memory, CUstream_st* /*stream*/) noexcept { ::operator delete(memory); }

}  // namespace assay::library
