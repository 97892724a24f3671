// Generates a matrix's bits. Each element is a function of the seed and its index in memory.
#pragma once

#include <assay/portable.hpp>
#include <assay/random.hpp>

namespace transpose_reference {

struct Pattern {
  /// Elements of k bits are all different within each run of 2^k indices, and the runs differ from
  /// each other at random, so an index that wraps around does not find the same value.
  template <class T>
  [[gnu::always_inline]] ASSAY_HOST_DEVICE T at(std::int64_t place) const {
    const auto index = static_cast<std::uint64_t>(place);
    if constexpr (sizeof(T) == 8) {
      if (is_c64) return at<std::uint32_t>(2 * place) | T{at<std::uint32_t>(2 * place + 1)} << 32;
    }
    if constexpr (sizeof(T) == 16) {
      return {at<std::uint64_t>(2 * place), at<std::uint64_t>(2 * place + 1)};
    } else if (few_patterns) {
      // These are the values that a kernel might use as markers, or compare as equal numbers.
      const std::uint64_t sign = std::uint64_t{1} << (8 * sizeof(T) - 1);
      // In some shapes every other word is zero, as in real or imaginary numbers, or nearly all
      // are.
      const std::uint64_t form = assay::mix_bits(seed + 64 * height + width) % 6;
      const std::uint64_t bits = assay::Random(seed, 0).bits(place);
      const bool is_zero = form < 2 ? index % 2 == form : form == 2 && bits >> 55 != 0;
      const std::uint64_t which = is_zero ? 0 : bits % 6;
      const std::uint64_t highest = infinity != 0 ? infinity : sign - 1;
      const std::uint64_t patterns[] = {0, 0, 1, sign, highest, sign | highest};
      return static_cast<T>(patterns[which]);
    } else {
      const int bits = 8 * static_cast<int>(sizeof(T)) - (finite ? 1 : 0);
      const std::uint64_t mask = ~std::uint64_t{0} >> (64 - bits);
      std::uint64_t x = index + assay::mix_bits(assay::mix_bits(seed) + (index >> (bits - 1) >> 1));
      x = x * 0xbf58476d1ce4e5b9ULL & mask;
      x = (x ^ x >> bits / 2) * 0x94d049bb133111ebULL & mask;
      x ^= x >> bits / 2;
      // Bit 14 of f16, 30 of f32 or 62 of f64 is the top exponent bit. It moves to the sign bit.
      const std::uint64_t highest = x & std::uint64_t{1} << (bits - 1);
      return static_cast<T>(finite ? x + highest : x);
    }
  }

  /// Returns an element of a result, which is `width` x `height` in memory.
  template <class T>
  ASSAY_HOST_DEVICE T transposed(std::int64_t matrix, std::int64_t line, std::int64_t along) const {
    return at<T>((matrix * height + along) * width + line);
  }
  template <class T>
  ASSAY_HOST_DEVICE T transposed(std::int64_t place) const {
    const std::int64_t line = place / height;
    return transposed<T>(line / width, line % width, place % height);
  }

  std::uint64_t seed;
  bool finite;  ///< Keeps elements finite as floating-point numbers, at the cost of one bit.
  std::int64_t height;
  std::int64_t width;
  bool few_patterns = false;
  std::uint64_t infinity = 0;  ///< Unless it is 0, it takes the place of NaN among those few.
  bool is_c64 = false;
};

}  // namespace transpose_reference
