// These are all the CUDA calls that argument checking and workspace allocation need.
#pragma once

#include <assay/call.h>

#include <functional>

namespace assay::library {

bool device_can_reach(const void* pointer);

/// These allocate and free in stream order.
void* allocate(size_t bytes, CUstream_st* stream);
void release(void* memory, CUstream_st* stream) noexcept;

/// These are for a plan's workspace, and may wait for the device.
void* allocate_now(size_t bytes);
void release_now(void* memory) noexcept;

int current_device();

/// Calls `enqueue` with a stream that waits for no other, and waits for that stream.
void on_own_stream(const std::function<void(CUstream_st*)>& enqueue);

}  // namespace assay::library
