// Numbers to be summed, each made from 64 random bits, and the bounds that go with them.
#pragma once

#include <assay/portable.hpp>

namespace reference {

/// What a judge knows of the numbers beforehand, from how they were drawn.
enum class Known { nothing, signed_uniform, sums_are_exact };

/// In [-1, 1], with all the digits of a double even where it is small.
ASSAY_HOST_DEVICE inline double signed_uniform(std::uint64_t bits) {
  return static_cast<double>(static_cast<std::int64_t>(bits)) * 0x1p-63;
}

/// A sum of k of those, in any order that does not look at them, is within this many k u of the
/// truth. By Hoeffding's bound, neither a partial sum nor the sum of the roundings passes 8
/// deviations.
inline constexpr double signed_uniform_roundoffs = 64;

/// From -3 to 3, and never 0. Up to 2^38 of these keep every partial sum exact in f32, by the same
/// bound, so the bits must be equal and one lost element shows.
ASSAY_HOST_DEVICE inline double small_whole(std::uint64_t bits) {
  const auto size = static_cast<double>(1 + (bits >> 8) % 3);
  return bits >> 63 == 0 ? size : -size;
}

/// The same, but one in every `rarity` is a NaN, an infinity or -0.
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
