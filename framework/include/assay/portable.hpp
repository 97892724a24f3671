// Small types that serve host and device code alike.
#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __CUDACC__
#define ASSAY_HOST_DEVICE __host__ __device__
#else
#define ASSAY_HOST_DEVICE
#endif

namespace assay {

/// A borrowed array with a signed 64-bit length.
template <class T>
class Span {
 public:
  Span() = default;
  ASSAY_HOST_DEVICE Span(T* data, std::int64_t size) : data_(data), size_(size) {}

  ASSAY_HOST_DEVICE T* data() const { return data_; }
  ASSAY_HOST_DEVICE std::int64_t size() const { return size_; }
  ASSAY_HOST_DEVICE bool empty() const { return size_ == 0; }
  ASSAY_HOST_DEVICE std::size_t bytes() const {
    return static_cast<std::size_t>(size_) * sizeof(T);
  }
  ASSAY_HOST_DEVICE T& operator[](std::int64_t i) const { return data_[i]; }
  ASSAY_HOST_DEVICE T* begin() const { return data_; }
  ASSAY_HOST_DEVICE T* end() const { return data_ + size_; }

 private:
  T* data_ = nullptr;
  std::int64_t size_ = 0;
};

/// Laid out as std::complex and cuComplex are, and aligned so that it moves in one access.
template <class T>
struct alignas(2 * sizeof(T)) Complex {
  T re;
  T im;
};

/// For a count of at least 0 and a positive divisor.
template <class Integer>
ASSAY_HOST_DEVICE constexpr Integer ceil_div(Integer count, Integer divisor) {
  return count / divisor + (count % divisor != 0 ? 1 : 0);
}

}  // namespace assay
