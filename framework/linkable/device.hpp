// All that the calls' checks ask of CUDA.
#pragma once

#include <assay/call.h>

namespace assay::library {

bool device_can_reach(const void* pointer);

/// In the stream's order.
void* allocate(size_t bytes, CUstream_st* stream);
void release(void* memory, CUstream_st* stream) noexcept;

}  // namespace assay::library
