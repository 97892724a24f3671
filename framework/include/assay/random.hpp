// Counter-based random numbers: each element is generated independently, on the host or a device.
#pragma once

#include <assay/portable.hpp>

#include <cstdint>

namespace assay {

/// The SplitMix64 output function: a bijection in which every bit affects every other.
ASSAY_HOST_DEVICE constexpr std::uint64_t mix_bits(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
  return x ^ (x >> 31);
}

/// One of many independent sequences for a seed.
class Random {
 public:
  ASSAY_HOST_DEVICE constexpr Random(std::uint64_t seed, int sequence)
      : key_(mix_bits(mix_bits(seed + step) + static_cast<std::uint64_t>(sequence))) {}

  ASSAY_HOST_DEVICE constexpr std::uint64_t bits(std::int64_t index) const {
    return mix_bits(key_ + static_cast<std::uint64_t>(index) * step);
  }
  /// Returns a value in [0, 1).
  ASSAY_HOST_DEVICE constexpr double uniform(std::int64_t index) const {
    return static_cast<double>(bits(index) >> 11) * 0x1p-53;
  }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15ULL;
  std::uint64_t key_;
};

}  // namespace assay
