// Host-device copies that let an operation's GPU companion reuse its host code.
#pragma once

#include <assay/cuda/launch.cuh>
#include <assay/problem.hpp>

#include <memory>
#include <vector>

namespace reference {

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

inline std::vector<std::byte> download_bytes(const assay_buffer& buffer) {
  return download(assay::Span(static_cast<const std::byte*>(buffer.data),
                              static_cast<std::int64_t>(assay::byte_count(buffer))));
}

/// Owns a copy on the device, for work on the default stream.
template <class T>
class DeviceCopy {
 public:
  /// Holds `size` elements whose bytes are zero.
  explicit DeviceCopy(std::int64_t size) : size_(size) {
    T* data = nullptr;
    if (size > 0) assay::cuda::check(cudaMalloc(&data, size * sizeof(T)));
    data_.reset(data);
    assay::cuda::Stream(nullptr).zero(span());
  }
  explicit DeviceCopy(const std::vector<T>& values) : DeviceCopy(std::ssize(values)) {
    assay::cuda::Stream(nullptr).copy(span(), values.data());
  }

  T* data() const { return data_.get(); }
  std::int64_t size() const { return size_; }
  assay::Span<T> span() const { return {data_.get(), size_}; }

 private:
  std::unique_ptr<T, cudaError_t (*)(void*)> data_{nullptr, cudaFree};
  std::int64_t size_;
};

/// Fills a host buffer with `host_case`, and copies it to the device buffer.
template <class Case>
void fill_from_host(const Case& host_case, const assay_buffer& buffer) {
  std::vector<std::byte> values(assay::byte_count(buffer));
  assay_buffer on_host = buffer;
  on_host.data = values.data();
  host_case.fill(on_host);
  assay::cuda::check(cudaMemcpy(buffer.data, values.data(), values.size(), cudaMemcpyDefault));
  assay::cuda::check(cudaDeviceSynchronize());  // From pageable memory, the copy may return early.
}

/// The problem of `host_case`, with host copies of the current contents of the device's buffers.
class HostCopy {
 public:
  template <class Case>
  HostCopy(const Case& host_case, const assay::Problem& on_device) {
    host_case.describe(builder_);
    for (const assay_buffer* buffer : assay::detail::listed(builder_.get().buffers)) {
      builder_.buffer(buffer->name).data =
          copies_.emplace_back(download_bytes(on_device.buffer(buffer->name))).data();
    }
  }

  assay::Problem problem() { return assay::Problem(builder_.get()); }

 private:
  assay::ProblemBuilder builder_;
  std::vector<std::vector<std::byte>> copies_;
};

}  // namespace reference
