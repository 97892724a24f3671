// Copies from the device, for the reference's own use.
#pragma once

#include <assay/cuda/launch.cuh>

#include <vector>

namespace spread_reference {

template <class T>
std::vector<std::remove_const_t<T>> download(assay::Span<T> span) {
  std::vector<std::remove_const_t<T>> copy(static_cast<std::size_t>(span.size()));
  assay::cuda::check(cudaMemcpy(copy.data(), span.data(), span.bytes(), cudaMemcpyDefault));
  return copy;
}

template <class T>
T download_one(const T* value) {
  return download(assay::Span<const T>(value, 1))[0];
}

}  // namespace spread_reference
