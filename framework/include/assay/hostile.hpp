// Generates the values on which kernels tend to go wrong. Each is a function of the seed, the
// array's length and its index, and is equal on any device.
#pragma once

#include <assay/random.hpp>

#include <cmath>
#include <limits>
#include <string_view>
#include <type_traits>

/// The names of the kinds below, in order, for a parameter's choices.
#define ASSAY_HOSTILE_NAMES "scaled|extreme|constant|ties|spike|sparse|one_sign|patches"
/// The same for a parameter's range. Those with the most forms are repeated, to be drawn more
/// often.
#define ASSAY_HOSTILE_RANGE                                                                       \
  "scaled,extreme,constant,ties,spike,spike,spike,spike,sparse,one_sign,patches,patches,patches," \
  "patches"

namespace assay {

/// Each kind has several forms, and the seed and the length choose one for the whole array.
enum class Hostile {
  scaled,    ///< -3 to 3 times one power of two, subnormal to huge. Sums of up to 2^38 are exact.
  extreme,   ///< A few of: the type's limits, zeros of both signs, subnormals, infinities and NaN.
  constant,  ///< Long runs of one such value.
  ties,      ///< Four neighbouring numbers, which a narrower type cannot tell apart.
  spike,     ///< Small whole numbers, with unusual ones at the ends, at tile edges or anywhere.
  sparse,    ///< Nearly all zeros.
  one_sign,  ///< Numbers of one sign and size, so that their sum grows; sometimes a few zeros.
  patches    ///< Stretches of one bit length and sign each: random, constant, periodic or rising.
};

/// Returns the index of `word` among choices such as "a|b|c", or their count if it is not there.
constexpr int choice_index(std::string_view choices, std::string_view word) {
  const std::size_t bar = choices.find('|');
  if (choices.substr(0, bar) == word) return 0;
  return 1 + (bar == std::string_view::npos ? 0 : choice_index(choices.substr(bar + 1), word));
}

namespace detail {

template <class T, class Limits = std::numeric_limits<T>>
struct LimitsOf {
  static constexpr T max = Limits::max(), lowest = Limits::lowest(), min = Limits::min();
  static constexpr T tiny = Limits::denorm_min(), epsilon = Limits::epsilon();
  static constexpr int digits = Limits::digits;
  /// The powers of two by which a sum of small whole numbers can be scaled and stay exact.
  static constexpr int min_shift = Limits::is_integer ? 0 : Limits::min_exponent - digits;
  static constexpr int max_shift = Limits::is_integer ? digits - 2 : Limits::max_exponent - 42;
};

}  // namespace detail

struct HostileValues {
  /// T is an integer type, float or double.
  template <class T>
  [[gnu::noinline]] ASSAY_HOST_DEVICE T at(std::int64_t i) const {
    using Limits = detail::LimitsOf<T>;
    const std::uint64_t form = mix_bits(random.bits(-1) + static_cast<std::uint64_t>(count));
    const std::uint64_t bits = random.bits(i + static_cast<std::int64_t>(form >> 2));
    const int whole = static_cast<int>(1 + (bits >> 8) % 3) * (bits >> 63 == 0 ? 1 : -1);
    constexpr int shifts = Limits::max_shift - Limits::min_shift + 1;
    const int shift = Limits::min_shift + static_cast<int>((form >> 8) % shifts);
    switch (kind) {
      case Hostile::scaled: return shifted<T>(whole, form % 3 == 0 ? Limits::min_shift : shift);
      case Hostile::extreme: return special<T>(mix_bits(form + bits % (2 + form % 4)));
      case Hostile::constant:
        return special<T>(mix_bits(form + (i >> (form % 2 == 0 ? 62 : form / 2 % 14))));
      case Hostile::ties: return neighbour<T>(form, static_cast<int>(bits % 4));
      case Hostile::spike: {
        if (form % 4 == 0 && (mix_bits(bits) & ((8 << form / 4 % 10) - 1)) == 0)
          return outlier<T>(mix_bits(bits + 1));
        for (std::uint64_t k = 0; form % 4 != 0 && k < form % 4; ++k) {
          const std::uint64_t own = mix_bits(form + k);
          if (i == place_of(own)) return outlier<T>(mix_bits(own));
        }
        const std::uint64_t ground = (form >> 32) % 4;
        return static_cast<T>(ground == 0 ? 1 : ground == 1 ? std::abs(whole) : whole);
      }
      case Hostile::patches: {
        const std::uint64_t style = mix_bits(form + (i >> (form % 3 == 0 ? 62 : 4 + form / 3 % 9)));
        const std::uint64_t shape = (style >> 32) % 8;
        const auto step = static_cast<std::uint64_t>(i);
        return of_some_length<T>(style, shape == 0   ? mix_bits(style)
                                        : shape == 1 ? mix_bits(style + step % 2)
                                        : shape == 2 ? mix_bits(style + step % 12)
                                        : shape == 3 ? mix_bits(style) + step
                                                     : bits);
      }
      case Hostile::sparse: {
        const T zero = (form % 2 == 0 ? form / 2 : bits) % 2 == 0 ? T{0} : static_cast<T>(-T{0});
        return mix_bits(bits) % (4 << form / 4 % 10) == 0 ? static_cast<T>(whole) : zero;
      }
      case Hostile::one_sign: {
        const T size = std::is_integral_v<T> ? shifted<T>(static_cast<int>(1 + bits % 3), shift)
                                             : static_cast<T>(1 + random.uniform(i)) *
                                                   shifted<T>(1, form / 2 % 2 == 0 ? 0 : shift);
        const T kept =
            form / 4 % 2 == 0 && mix_bits(bits) % (16 << form / 8 % 8) == 0 ? T{0} : size;
        return form % 2 == 0 ? kept : static_cast<T>(-kept);
      }
    }
    return 0;
  }

  Hostile kind;
  Random random;
  std::int64_t count;
  bool finite = false;  ///< Leaves out infinities and NaN.

 private:
  template <class T>
  ASSAY_HOST_DEVICE static T shifted(int whole, int shift) {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(static_cast<std::uint64_t>(whole) << shift);
    } else {
      return static_cast<T>(std::ldexp(static_cast<double>(whole), shift));
    }
  }

  template <class T>
  ASSAY_HOST_DEVICE T special(std::uint64_t bits) const {
    using Limits = detail::LimitsOf<T>;
    const bool negative = bits >> 63 != 0;
    const std::uint64_t which = bits % (std::is_integral_v<T> ? 4 : finite ? 6 : 9);
    if (which == 0) return negative ? Limits::lowest : Limits::max;
    T size = which == 1 ? T{0} : which == 2 ? T{1} : static_cast<T>(Limits::max / 2 + 1);
    if constexpr (std::is_floating_point_v<T>) {
      if (which > 3)
        size = which == 4 ? Limits::min : which == 5 ? Limits::tiny : which == 6 ? NAN : HUGE_VALF;
    }
    return negative ? static_cast<T>(-size) : size;
  }

  /// Returns the first index, the last, one at either side of a likely tile's edge, or any.
  ASSAY_HOST_DEVICE std::int64_t place_of(std::uint64_t bits) const {
    const auto any = static_cast<std::int64_t>(static_cast<double>(bits >> 11) * 0x1p-53 *
                                               static_cast<double>(count));
    const std::int64_t tile = std::int64_t{16} << bits / 8 % 10;
    if (bits % 8 < 2) return bits % 8 == 0 ? 0 : count - 1;
    return bits % 8 < 4 && any >= tile ? (any & -tile) - static_cast<std::int64_t>(bits % 2) : any;
  }

  template <class T>
  ASSAY_HOST_DEVICE T outlier(std::uint64_t bits) const {
    if constexpr (std::is_floating_point_v<T>) {
      if (!finite && bits % 2 == 0)
        return bits / 2 % 3 == 0 ? NAN : bits / 2 % 3 == 1 ? HUGE_VALF : -HUGE_VALF;
    }
    return bits / 8 % 2 == 0 ? special<T>(mix_bits(bits))
                             : of_some_length<T>(bits / 16, mix_bits(bits));
  }

  /// `style` sets the bit length, which is often that of a narrower type, the sign and the scale.
  /// `bits` gives the low digits.
  template <class T>
  ASSAY_HOST_DEVICE static T of_some_length(std::uint64_t style, std::uint64_t bits) {
    using Limits = detail::LimitsOf<T>;
    constexpr int most = std::is_integral_v<T> && Limits::digits < 63 ? Limits::digits : 63;
    const int usual = static_cast<int>(8 + 8 * ((style >> 8) % 7) - (style >> 12) % 4 / 3);
    const int length =
        style % 2 == 0 && usual <= most ? usual : static_cast<int>(1 + (style >> 16) % most);
    const std::uint64_t top = std::uint64_t{1} << (length - 1);
    const std::uint64_t digits = style / 2 % 4;
    const std::uint64_t size = digits == 0   ? bits & (2 * top - 1)
                               : digits == 1 ? (2 * top - 1) ^ (bits & (top - 1) & 3)
                                             : top | (bits & (top - 1));
    const bool negative = (style / 8 % 4 == 0 ? bits >> 63 : style / 8 % 4) == 1;
    const auto whole = static_cast<std::int64_t>(negative ? 0 - size : size);
    if (std::is_integral_v<T> || style / 32 % 2 == 0) return static_cast<T>(whole);
    constexpr int shifts = Limits::max_shift - Limits::min_shift + 1;
    const int shift = Limits::min_shift + static_cast<int>((style >> 40) % shifts);
    return static_cast<T>(std::ldexp(static_cast<double>(whole), shift - length));
  }

  template <class T>
  ASSAY_HOST_DEVICE static T neighbour(std::uint64_t form, int step) {
    using Limits = detail::LimitsOf<T>;
    if constexpr (std::is_integral_v<T>) {
      const T size = static_cast<T>((Limits::max >> form / 2 % 4) - step);
      return form % 2 == 0 ? size : static_cast<T>(~size);
    } else {
      const T size = shifted<T>(1, static_cast<int>(form / 2 % 41) - 20) *
                     (1 + static_cast<T>(step) * Limits::epsilon);
      return form % 2 == 0 ? size : -size;
    }
  }
};

}  // namespace assay
