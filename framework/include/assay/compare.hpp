// Judges an array against reference values: exactly, or within a tolerance.
#pragma once

#include <assay/operation.hpp>

#include <iomanip>
#include <limits>

namespace assay {

/// An element may differ from its reference by the sum of the three. With none, it must be equal.
struct Tolerance {
  double absolute = 0;
  double relative = 0;  ///< A fraction of the reference's magnitude.
  double ulps = 0;      ///< Units in the last place of the reference, in the element's type.
};

/// Returns the spacing of T's numbers near x.
template <class T>
long double ulp_of(long double x) {
  if constexpr (std::is_integral_v<T>) {
    return 1;
  } else {
    using Limits =
        std::numeric_limits<std::conditional_t<std::is_same_v<T, double>, double, float>>;
    constexpr bool half = std::is_same_v<T, Half>;
    const int digits = half ? 11 : std::is_same_v<T, BFloat16> ? 8 : Limits::digits;
    return std::ldexp(1.0L,
                      std::max(std::ilogb(x), half ? -14 : Limits::min_exponent - 1) - digits + 1);
  }
}

/// `expected` has one value per element of `actual`. A NaN or an infinity matches only itself.
template <class T, class Expected>
Judgement compare(std::string_view name, Span<T> actual, const Expected& expected,
                  Tolerance tolerance) {
  Judgement found{.passed = true};
  for (std::int64_t i = 0; i < actual.size(); ++i) {
    const long double wanted = expected[i];
    long double got = 0;
    if constexpr (std::is_arithmetic_v<T>) {
      got = actual[i];
    } else {
      got = actual[i].widened();
    }
    if (got == wanted || (std::isnan(got) && std::isnan(wanted))) continue;
    long double bound = 0;
    if (std::isfinite(wanted)) bound = tolerance.absolute + tolerance.relative * std::fabs(wanted);
    if (std::isfinite(wanted) && tolerance.ulps > 0)
      bound += tolerance.ulps * ulp_of<std::remove_const_t<T>>(wanted);
    const auto share = static_cast<double>(std::fabs(got - wanted) / bound);
    if (!(share <= 1)) {
      return {false, share > 1 ? share : HUGE_VAL,
              concat(name, "[", i, "] is ", std::setprecision(19), got, " and should be ",
                     bound > 0 ? concat("within ", bound, " of ") : "exactly ", wanted)};
    }
    found.error_share = std::max(found.error_share, share);
  }
  return found;
}

}  // namespace assay
