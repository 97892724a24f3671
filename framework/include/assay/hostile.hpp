// Generates the values on which kernels tend to go wrong. Each is a function of the seed, the
// array's length and its index, and is equal on any device.
#pragma once

#include <assay/random.hpp>

#include <limits>
#include <string_view>
#include <type_traits>

/// The names of the kinds below, in order, for a parameter's choices.
#define ASSAY_HOSTILE_NAMES "scaled|extreme|constant|ties|spike|sparse|one_sign"

namespace assay {

/// Each kind has several forms, and the seed and the length choose one for the whole array.
enum class Hostile {
  scaled,    ///< -3 to 3 times one power of two, subnormal to huge. Sums of up to 2^38 are exact.
  extreme,   ///< A few of: the type's limits, zeros of both signs, subnormals, infinities and NaN.
  constant,  ///< Long runs of one such value.
  ties,      ///< Four neighbouring numbers, which a narrower type cannot tell apart.
  spike,     ///< Small whole numbers, with an extreme one at an end or in a few places.
  sparse,    ///< Nearly all zeros.
  one_sign   ///< Numbers of one sign and size, so that their sum grows; sometimes a few zeros.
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
    const std::uint64_t bits = random.bits(i);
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
        const std::uint64_t where = form % 4;
        const bool here = where == 0   ? i == 0
                          : where == 1 ? i == count - 1
                          : where == 2 ? i == static_cast<std::int64_t>((form >> 16) % count)
                                       : mix_bits(bits) % (8 << form / 4 % 8) == 0;
        return here ? special<T>(mix_bits(bits + 1)) : static_cast<T>(whole);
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
