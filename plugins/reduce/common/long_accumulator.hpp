// A fixed-point number that holds any sum of doubles exactly (Kulisch's long accumulator), and its
// correct rounding. Each limb has 2^32 times the weight of the previous one, and 31 spare bits for
// carries.
#pragma once

#include <assay/operators.hpp>

#include <concepts>
#include <cstring>

namespace reduce {

/// The types whose sums the accumulator can round.
template <class T>
concept Real = std::floating_point<T> || std::same_as<T, assay::DoubleDouble>;

struct LongAccumulator {
  static constexpr int digits = 68;  // They span 2^-1074 to beyond 2^1024 * 2^40.
  /// The limbs after the digits count the non-finite inputs.
  enum { positive_infinities = digits, negative_infinities, nans, limb_count };

  /// Calls `add(limb, amount)` for the parts of x.
  template <class Add>
  ASSAY_HOST_DEVICE static void split(double x, Add add) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &x, sizeof x);
    const auto exponent = static_cast<int>(bits >> 52 & 0x7ff);
    const std::uint64_t fraction = bits << 12 >> 12;
    if (exponent == 0x7ff)
      return add(fraction != 0 ? nans : x > 0 ? positive_infinities : negative_infinities, 1);
    if (x == 0) return;

    const std::uint64_t mantissa = exponent > 0 ? fraction | std::uint64_t{1} << 52 : fraction;
    const int place = exponent > 0 ? exponent - 1 : 0;
    const std::uint64_t upper = mantissa >> (32 - place % 32);
    const std::int64_t sign = x < 0 ? -1 : 1;
    add(place / 32, sign * static_cast<std::uint32_t>(mantissa << place % 32));
    add(place / 32 + 1, sign * static_cast<std::uint32_t>(upper));
    add(place / 32 + 2, sign * static_cast<std::int64_t>(upper >> 32));
  }

  ASSAY_HOST_DEVICE void add(double x) {
    split(x, [&](int limb, std::int64_t amount) { limbs[limb] += amount; });
  }

  /// Propagates carries, so that every digit except the top one is from 0 to 2^32 - 1.
  ASSAY_HOST_DEVICE void carry() {
    std::int64_t carried = 0;
    for (int i = 0; i < digits - 1; ++i) {
      carried += limbs[i];
      limbs[i] = carried & 0xffffffff;
      carried >>= 32;
    }
    limbs[digits - 1] += carried;
  }

  /// Rounds to nearest, ties to even. Zero gives +0. Each part of a double-double is rounded this
  /// way.
  template <Real T>
  ASSAY_HOST_DEVICE T rounded() {
    if constexpr (std::is_same_v<T, assay::DoubleDouble>) {
      const auto high = rounded<double>();
      if (!std::isfinite(high)) return {high, 0};
      add(-high);
      return {high, rounded<double>()};
    } else {
      const bool above = limbs[positive_infinities] != 0;
      const bool below = limbs[negative_infinities] != 0;
      if (limbs[nans] != 0 || (above && below)) return NAN;
      if (above || below) return above ? HUGE_VALF : -HUGE_VALF;
      carry();
      if (limbs[digits - 1] >= 0) return rounded_magnitude<T>();
      negate();
      carry();
      const T magnitude = rounded_magnitude<T>();
      negate();
      return -magnitude;
    }
  }

  std::int64_t limbs[limb_count];

 private:
  ASSAY_HOST_DEVICE void negate() {
    for (int i = 0; i < digits; ++i) limbs[i] = -limbs[i];
  }

  /// Rounds by converting the top 64 bits, whose lowest is a sticky bit for everything below. A
  /// subnormal sum of T values is exact, so the scaling never rounds a second time.
  template <class T>
  ASSAY_HOST_DEVICE T rounded_magnitude() const {
    int top = digits - 1;
    while (top > 2 && limbs[top] == 0) --top;
    std::uint64_t leading = static_cast<std::uint64_t>(limbs[top]) << 32 | limbs[top - 1];
    auto next = static_cast<std::uint32_t>(limbs[top - 2]);
    int exponent = 32 * (top - 1) - 1074;
    for (int shift = 0; shift < 32 && leading >> 63 == 0; ++shift, --exponent) {
      leading = leading << 1 | next >> 31;
      next <<= 1;
    }
    bool sticky = next != 0;
    for (int i = 0; i < top - 2; ++i) sticky = sticky || limbs[i] != 0;
    return std::scalbn(static_cast<T>(leading | (sticky ? 1 : 0)), exponent);
  }
};

/// Calls `take` with each of the doubles that add up to `number`.
template <Real T, class Take>
ASSAY_HOST_DEVICE void each_part(T number, Take take) {
  if constexpr (std::is_same_v<T, assay::DoubleDouble>) {
    take(number.high);
    take(number.low);
  } else {
    take(number);
  }
}

}  // namespace reduce
