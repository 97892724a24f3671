// Small types for both host and device code.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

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

/// Has the layout of std::complex and cuComplex, and is aligned for a single load or store.
template <class T>
struct alignas(2 * sizeof(T)) Complex {
  T re;
  T im;
};

/// An IEEE 754 binary16 number, for storage only.
struct Half {
  static Half nearest(float x) {
    const int sign = std::signbit(x) ? 0x8000 : 0;
    if (!(std::fabs(x) < 65520))
      return {static_cast<std::uint16_t>(sign | (std::isnan(x) ? 0x7e00 : 0x7c00))};
    const int exponent = std::fabs(x) < 0x1p-14F ? -14 : std::ilogb(x);
    const auto steps = static_cast<int>(std::nearbyint(std::ldexp(std::fabs(x), 10 - exponent)));
    return {static_cast<std::uint16_t>(sign | (((exponent + 14) << 10) + steps))};
  }
  float widened() const {
    const int exponent = bits >> 10 & 31;
    const auto fraction = static_cast<float>(bits & 1023);
    const float size = exponent == 31  ? (fraction == 0 ? HUGE_VALF : NAN)
                       : exponent == 0 ? std::ldexp(fraction, -24)
                                       : std::ldexp(1024 + fraction, exponent - 25);
    return bits >> 15 != 0 ? -size : size;
  }

  std::uint16_t bits;
};

/// A bfloat16 number, for storage only: the upper half of an f32.
struct BFloat16 {
  ASSAY_HOST_DEVICE static BFloat16 nearest(float x) {
    std::uint32_t all = 0;
    std::memcpy(&all, &x, sizeof x);
    return {static_cast<std::uint16_t>(std::isnan(x) ? 0x7fc0
                                                     : (all + 0x7fff + (all >> 16 & 1)) >> 16)};
  }
  ASSAY_HOST_DEVICE float widened() const {
    const std::uint32_t all = std::uint32_t{bits} << 16;
    float x = 0;
    std::memcpy(&x, &all, sizeof x);
    return x;
  }

  std::uint16_t bits;
};

/// Sixteen bytes that move in one access.
struct alignas(16) Bits128 {
  ASSAY_HOST_DEVICE bool operator==(const Bits128& other) const {
    return low == other.low && high == other.high;
  }

  std::uint64_t low;
  std::uint64_t high;
};

/// Calls `visitor` with a zero of the unsigned type of that many bytes: 1, 2, 4, 8 or 16.
template <class Visitor>
decltype(auto) visit_bits(std::size_t bytes, Visitor visitor) {
  switch (bytes) {
    case 1: return visitor(std::uint8_t{});
    case 2: return visitor(std::uint16_t{});
    case 4: return visitor(std::uint32_t{});
    case 8: return visitor(std::uint64_t{});
    default: return visitor(Bits128{});
  }
}

/// Needs a non-negative count and a positive divisor.
template <class Integer>
ASSAY_HOST_DEVICE constexpr Integer ceil_div(Integer count, Integer divisor) {
  return count / divisor + (count % divisor != 0 ? 1 : 0);
}

}  // namespace assay
