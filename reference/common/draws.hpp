// Random numbers for sums, each made from 64 random bits, and their error bounds.
#pragma once

#include <assay/portable.hpp>

namespace reference {

/// What the judge can assume about the numbers, given their distribution.
enum class Known { nothing, signed_uniform, sums_are_exact };

/// Returns a value in [-1, 1] that has full double precision even when it is small.
ASSAY_HOST_DEVICE inline double signed_uniform(std::uint64_t bits) {
  return static_cast<double>(static_cast<std::int64_t>(bits)) * 0x1p-63;
}

/// A sum of k such values, in any order that does not depend on them, has an error of at most this
/// constant times k u, where u is the unit roundoff. By Hoeffding's bound, neither a partial sum
/// nor the sum of the rounding errors exceeds 8 standard deviations.
inline constexpr double signed_uniform_roundoffs = 64;

/// Returns a nonzero integer from -3 to 3. By the same bound, every partial sum of up to 2^38 of
/// them is exact in f32, so results must match bit for bit and one lost element is detected.
ASSAY_HOST_DEVICE inline double small_whole(std::uint64_t bits) {
  const auto size = static_cast<double>(1 + (bits >> 8) % 3);
  return bits >> 63 == 0 ? size : -size;
}

/// Like `small_whole`, but one value in every `rarity` is a NaN, an infinity or -0.
ASSAY_HOST_DEVICE inline double whole_or_special(std::uint64_t bits, std::uint64_t rarity) {
  switch ((bits >> 16) % (4 * rarity)) {
    case 0: return NAN;
    case 1: return HUGE_VAL;
    case 2: return -HUGE_VAL;
    case 3: return -0.0;
    default: return small_whole(bits);
  }
}

}  // namespace reference
