// These are all the CUDA calls that argument checking and workspace allocation need.
#pragma once

#include <assay/call.h>

namespace assay::library {

bool device_can_reach(const void* pointer);

/// These allocate and free in stream order.
void* allocate(size_t bytes, CUstream_st* stream);
void release(void* memory, CUstream_st* stream) noexcept;

}  // namespace assay::library
