// The associative operators of reduce and scan, and the double-double numbers that they take. An
// operator has a type `Item`, which is trivial to construct and to copy; `identity()`; and a call
// that combines two items.
#pragma once

#include <assay/portable.hpp>

#include <limits>
#include <type_traits>

namespace assay {

/// The unevaluated sum high + low, where `high` is that sum rounded.
struct alignas(16) DoubleDouble {
  double high;
  double low;
};

/// Returns a + b exactly, unless it overflows (Knuth's TwoSum).
ASSAY_HOST_DEVICE inline DoubleDouble two_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// The error is within 2^-104 of the larger operand. A non-finite result has a `low` of 0.
ASSAY_HOST_DEVICE inline DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble leading = two_sum(a.high, b.high);
  const double rest = leading.low + (a.low + b.low);
  const double high = leading.high + rest;
  if (!std::isfinite(high)) return {std::isfinite(leading.high) ? high : leading.high, 0};
  return {high, rest - (high - leading.high)};
}

ASSAY_HOST_DEVICE inline bool operator<(DoubleDouble a, DoubleDouble b) {
  return a.high < b.high || (a.high == b.high && a.low < b.low);
}

namespace detail {

template <class T>
ASSAY_HOST_DEVICE bool is_nan(T x) {
  if constexpr (std::is_same_v<T, DoubleDouble>) {
    return std::isnan(x.high);
  } else if constexpr (std::is_floating_point_v<T>) {
    return std::isnan(x);
  } else {
    return false;
  }
}

template <class T>
inline constexpr T highest = std::is_integral_v<T> ? std::numeric_limits<T>::max()
                                                   : std::numeric_limits<T>::infinity();
template <class T>
inline constexpr T lowest = std::is_integral_v<T> ? std::numeric_limits<T>::min()
                                                  : -std::numeric_limits<T>::infinity();

/// The type in which T's arithmetic wraps around and does not overflow.
template <class T>
using Wrapping = typename std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>,
                                             std::type_identity<T>>::type;

}  // namespace detail

/// Integer sums wrap around.
template <class T>
struct Sum {
  using Item = T;
  ASSAY_HOST_DEVICE static T identity() { return T{}; }
  ASSAY_HOST_DEVICE T operator()(T a, T b) const {
    return static_cast<T>(static_cast<detail::Wrapping<T>>(a) +
                          static_cast<detail::Wrapping<T>>(b));
  }
};

/// NaN propagates. Given +0 and -0, the result may be either.
template <class T, bool Greatest>
struct Extreme {
  using Item = T;
  ASSAY_HOST_DEVICE static T identity() {
    if constexpr (std::is_same_v<T, DoubleDouble>) {
      return {Extreme<double, Greatest>::identity(), 0};
    } else {
      return Greatest ? detail::lowest<T> : detail::highest<T>;
    }
  }
  ASSAY_HOST_DEVICE T operator()(T a, T b) const {
    return (Greatest ? a < b : b < a) || detail::is_nan(b) ? b : a;
  }
};

template <class T>
using Min = Extreme<T, false>;
template <class T>
using Max = Extreme<T, true>;

/// Makes an operator of any function of two items, such as a lambda, and its identity.
template <class Function, class T>
struct WithIdentity {
  using Item = T;
  ASSAY_HOST_DEVICE T identity() const { return neutral; }
  ASSAY_HOST_DEVICE T operator()(const T& a, const T& b) const { return function(a, b); }

  Function function;
  T neutral;
};
template <class Function, class T>
WithIdentity(Function, T) -> WithIdentity<Function, T>;

/// The map from x to factor * x + offset.
template <class T>
struct alignas(2 * sizeof(T)) Affine {
  T factor;
  T offset;
};

/// Applies the first map and then the second. It is not commutative.
template <class T>
struct Compose {
  using Item = Affine<T>;
  ASSAY_HOST_DEVICE static Item identity() { return {1, 0}; }
  ASSAY_HOST_DEVICE Item operator()(Item first, Item second) const {
    using W = detail::Wrapping<T>;
    const auto factor = static_cast<W>(second.factor);
    return {static_cast<T>(factor * static_cast<W>(first.factor)),
            static_cast<T>(factor * static_cast<W>(first.offset) + static_cast<W>(second.offset))};
  }
};

}  // namespace assay
