// The reference's running prefixes: exact for integers and extremes, and in double-double for
// floating-point sums. No variant shares this code.
#pragma once

#include "double_double.hpp"
#include "draws.hpp"

#include <assay/operators.hpp>

namespace scan_reference {

using reference::Known;

/// The prefix of integer sums and affine maps, which wrap around. A sum is the map with a factor
/// of 1.
template <class Item, class T>
struct WrappingPrefix {
  ASSAY_HOST_DEVICE static WrappingPrefix of(T x) { return {1, static_cast<std::uint64_t>(x)}; }
  ASSAY_HOST_DEVICE static WrappingPrefix of(assay::Affine<T> map) {
    return {static_cast<std::uint64_t>(map.factor), static_cast<std::uint64_t>(map.offset)};
  }
  ASSAY_HOST_DEVICE WrappingPrefix then(const WrappingPrefix& next) const {
    return {next.factor * factor, next.factor * offset + next.offset};
  }
  ASSAY_HOST_DEVICE Item expected() const {
    if constexpr (std::is_same_v<Item, T>) {
      return static_cast<T>(offset);
    } else {
      return {static_cast<T>(factor), static_cast<T>(offset)};
    }
  }
  ASSAY_HOST_DEVICE double error_share(Item actual, Known /*known*/) const {
    const WrappingPrefix wanted = of(expected());
    return of(actual).factor == wanted.factor && of(actual).offset == wanted.offset ? 0 : HUGE_VAL;
  }

  ASSAY_HOST_DEVICE static double bound(Known /*known*/) { return 0; }
  ASSAY_HOST_DEVICE static double relative_error(double /*share*/, Known /*known*/) { return 0; }

  std::uint64_t factor;
  std::uint64_t offset;
};

template <class T, bool Greatest>
struct ExtremePrefix {
  ASSAY_HOST_DEVICE static ExtremePrefix of(T x) { return {x}; }
  ASSAY_HOST_DEVICE ExtremePrefix then(const ExtremePrefix& next) const {
    return is_nan(value) || (Greatest ? value >= next.value : value <= next.value) ? *this : next;
  }
  ASSAY_HOST_DEVICE T expected() const { return value; }
  ASSAY_HOST_DEVICE double error_share(T actual, Known /*known*/) const {
    return actual == value || (is_nan(actual) && is_nan(value)) ? 0 : HUGE_VAL;
  }
  ASSAY_HOST_DEVICE static double bound(Known /*known*/) { return 0; }
  ASSAY_HOST_DEVICE static double relative_error(double /*share*/, Known /*known*/) { return 0; }
  ASSAY_HOST_DEVICE static bool is_nan(T x) { return std::isnan(static_cast<double>(x)); }

  T value;
};

/// The prefix of floating-point sums and affine maps. Affine maps must be finite.
template <class Item, class T>
struct RoundedPrefix {
  using Wide = reference::DoubleDouble;
  static constexpr bool is_sum = std::is_same_v<Item, T>;
  static constexpr double roundoff = std::numeric_limits<T>::epsilon() / 2;
  static constexpr double largest = std::numeric_limits<T>::max();
  static constexpr double least = std::numeric_limits<T>::min();

  ASSAY_HOST_DEVICE static RoundedPrefix of(T x) {
    return std::isfinite(x) ? of({1, x}) : RoundedPrefix{Wide(1), Wide(0), 1, 0, 0, 1, x};
  }
  ASSAY_HOST_DEVICE static RoundedPrefix of(assay::Affine<T> map) {
    const double size = std::fabs(map.offset);
    return {Wide(map.factor), Wide(map.offset), std::fabs(map.factor), size, size, 1, 0};
  }
  ASSAY_HOST_DEVICE RoundedPrefix then(const RoundedPrefix& next) const {
    const double size = next.factor_size * offset_size + next.offset_size;
    return {is_sum ? factor : next.factor * factor,
            (is_sum ? offset : next.factor * offset) + next.offset,
            is_sum ? 1 : next.factor_size * factor_size + least,
            is_sum ? size : size + least * (1 + peak_size),
            is_sum ? 0 : std::fmax(std::fmax(peak_size, size), offset_size + next.peak_size),
            terms + next.terms,
            not_finite + next.not_finite};
  }

  ASSAY_HOST_DEVICE Item expected() const {
    if constexpr (is_sum) {
      return static_cast<T>(not_finite != 0 ? not_finite : offset.high);
    } else {
      return {static_cast<T>(factor.high), static_cast<T>(offset.high)};
    }
  }

  ASSAY_HOST_DEVICE double error_share(Item actual, Known known) const {
    if constexpr (is_sum) {
      if (not_finite == 0) return share(actual, offset, offset_size, known);
      const bool nan_allowed = std::isnan(not_finite) || offset_size > largest;
      return actual == not_finite || (std::isnan(actual) && nan_allowed) ? 0 : HUGE_VAL;
    } else {
      // Generated factors are 1 and -1.
      return std::fmax(share(actual.factor, factor, factor_size,
                             known == Known::nothing ? known : Known::sums_are_exact),
                       share(actual.offset, offset, offset_size, known));
    }
  }

  /// Returns the error bound of the sum, or of the map's offset.
  ASSAY_HOST_DEVICE double bound(Known known) const { return bound(offset_size, known); }

  /// Returns the error that a share of the bound stands for, over the sum of the magnitudes.
  ASSAY_HOST_DEVICE double relative_error(double share, Known known) const {
    return offset_size > 0 ? share * bound(known) / offset_size : 0;
  }

  Wide factor;
  Wide offset;
  /// The two sizes compose the maps' absolute values, with an allowance for underflow.
  double factor_size;
  double offset_size;
  /// The largest that the offset has been. In a tree order, a product of factors can underflow
  /// before it multiplies an earlier offset, so its error grows with that offset.
  double peak_size;
  double terms;
  double not_finite;  ///< The sum of the non-finite items.

 private:
  /// Each term is rounded at most once per item, or twice in an affine map.
  ASSAY_HOST_DEVICE double bound(double size, Known known) const {
    const double scale = known == Known::sums_are_exact ? 0
                         : known == Known::signed_uniform
                             ? std::fmin(size, reference::signed_uniform_roundoffs)
                             : size;
    return (is_sum ? 1 : 2) * terms * roundoff * scale;
  }

  ASSAY_HOST_DEVICE double share(T actual, Wide wanted, double size, Known known) const {
    const double allowed = bound(size, known);
    if (!(size + allowed <= largest)) return 0;  // Some evaluation order overflows.
    const double error = std::fabs((Wide(actual) - wanted).high);
    return error == 0 ? 0 : error <= HUGE_VAL ? error / allowed : HUGE_VAL;
  }
};

template <class Item, class T>
using ArithmeticPrefix =
    std::conditional_t<std::is_integral_v<T>, WrappingPrefix<Item, T>, RoundedPrefix<Item, T>>;

template <class T>
ArithmeticPrefix<T, T> prefix_for(assay::Sum<T>);
template <class T>
ArithmeticPrefix<assay::Affine<T>, T> prefix_for(assay::Compose<T>);
template <class T, bool Greatest>
ExtremePrefix<T, Greatest> prefix_for(assay::Extreme<T, Greatest>);

template <class Op>
using Prefix = decltype(prefix_for(Op{}));

}  // namespace scan_reference
