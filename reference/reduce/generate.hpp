// Generates the input. Each number depends on the seed and its index, and is equal on any device.
#pragma once

#include "draws.hpp"

#include <assay/hostile.hpp>
#include <assay/operators.hpp>

namespace reduce_reference {

/// The order matches `values_names`, where the kit's hostile kinds follow. The `condition`
/// parameter selects `conditioned`.
enum class Values {
  conditioned = -1,
  uniform,
  whole,
  wide,
  cancelling,
  rising,
  falling,
  special,
  scaled
};
inline constexpr const char* values_names =
    "uniform|whole|wide|cancelling|rising|falling|special|" ASSAY_HOSTILE_NAMES;

struct Generator {
  template <class T>
  ASSAY_HOST_DEVICE T at(std::int64_t i) const {
    if constexpr (std::is_same_v<T, assay::DoubleDouble>) {
      const auto high = at<double>(i);
      const bool has_low =
          values != Values::whole && values != Values::scaled && std::isfinite(high);
      return {high,
              has_low ? high * 0x1p-55 * reference::signed_uniform(assay::mix_bits(random.bits(i)))
                      : 0};
    } else if (values >= Values::scaled) {
      const int kind = static_cast<int>(values) - static_cast<int>(Values::scaled);
      return assay::HostileValues{static_cast<assay::Hostile>(kind), random, count}.at<T>(i);
    } else if (values == Values::rising || values == Values::falling) {
      return static_cast<T>(values == Values::rising ? 1 + i : -1 - i);
    } else if constexpr (std::is_integral_v<T>) {
      return uniform_integer<T>(random, i);
    } else {
      return static_cast<T>(real(i, sizeof(T) == 4));
    }
  }

  /// The kinds that differ only for real numbers all give `uniform_integer`.
  bool has_uniform_integers() const { return values < Values::rising || values == Values::special; }
  template <class T>
  ASSAY_HOST_DEVICE static T uniform_integer(assay::Random from, std::int64_t i) {
    return static_cast<T>(from.bits(i));
  }

  Values values;
  assay::Random random;
  std::int64_t count;
  int components;
  double condition = 0;

 private:
  ASSAY_HOST_DEVICE double real(std::int64_t i, bool single) const {
    const std::uint64_t bits = random.bits(i);
    switch (values) {
      case Values::whole: return reference::small_whole(bits);
      case Values::special: return reference::whole_or_special(bits, 64);
      case Values::wide: return wide(bits, single);
      case Values::cancelling: {
        // Elements at mirrored positions cancel, except for a few small ones.
        const std::int64_t mirror = count - components - i + 2 * (i % components);
        const std::uint64_t shared = random.bits(i < mirror ? i : mirror);
        if (shared % 61 == 0 || i == mirror) return reference::signed_uniform(bits);
        return i < mirror ? wide(shared, single) : -wide(shared, single);
      }
      case Values::conditioned: return conditioned(i);
      default: return reference::signed_uniform(bits);
    }
  }

  /// The second half is the first, negated and reordered so that no tree cancels it by symmetry.
  /// The one or two remaining numbers set the sum, which is the sum of the magnitudes divided by
  /// the condition number.
  ASSAY_HOST_DEVICE double conditioned(std::int64_t i) const {
    constexpr int octaves = 32;
    constexpr double mean_magnitude = 1.0 / octaves;
    constexpr std::int64_t prime = 1'000'003;
    const std::int64_t half = (count - 1) / 2;
    if (i >= 2 * half) {
      return 2 * mean_magnitude * static_cast<double>(half) / (condition - 1) /
             static_cast<double>(count - 2 * half);
    }
    const std::int64_t step = half % prime == 0 ? 1 : prime;
    const std::uint64_t bits = random.bits(i < half ? i : i * step % half);
    const double number = std::scalbn(reference::signed_uniform(bits),
                                      -static_cast<int>(assay::mix_bits(bits) % octaves));
    return i < half ? number : -number;
  }

  /// Magnitudes range from subnormal to 2^-41 of the type's maximum, so that no sum overflows.
  ASSAY_HOST_DEVICE static double wide(std::uint64_t bits, bool single) {
    const int least = single ? -145 : -1070;
    const int most = single ? 87 : 983;
    return std::scalbn(reference::signed_uniform(bits),
                       least + static_cast<int>(assay::mix_bits(bits) % (most - least)));
  }
};

}  // namespace reduce_reference
