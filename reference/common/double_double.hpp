// The double-double operations (Dekker 1971) that the references need. Each one is accurate
// to about 2^-104 of its larger operand.
#pragma once

#include <assay/portable.hpp>

#include <cmath>

namespace reference {

struct DoubleDouble {
  DoubleDouble() = default;
  ASSAY_HOST_DEVICE explicit DoubleDouble(double leading, double rest = 0)
      : high(leading), low(rest) {}

  /// Returns the exact sum (TwoSum).
  ASSAY_HOST_DEVICE static DoubleDouble sum(double a, double b) {
    const double rounded = a + b;
    const double from_b = rounded - a;
    return DoubleDouble(rounded, (a - (rounded - from_b)) + (b - from_b));
  }

  ASSAY_HOST_DEVICE DoubleDouble operator-(const DoubleDouble& other) const {
    const DoubleDouble leading = sum(high, -other.high);
    return sum(leading.high, leading.low + (low - other.low));
  }

  ASSAY_HOST_DEVICE DoubleDouble operator+(const DoubleDouble& other) const {
    return *this - DoubleDouble(-other.high, -other.low);
  }

  ASSAY_HOST_DEVICE DoubleDouble operator*(const DoubleDouble& other) const {
    const DoubleDouble leading = *this * other.high;
    return sum(leading.high, std::fma(high, other.low, leading.low));
  }

  ASSAY_HOST_DEVICE DoubleDouble operator*(double factor) const {
    // The explicit fma stops the compiler from fusing the product with a later sum.
    const double product = std::fma(high, factor, 0.0);
    return DoubleDouble(product, std::fma(low, factor, std::fma(high, factor, -product)));
  }

  ASSAY_HOST_DEVICE DoubleDouble operator/(const DoubleDouble& other) const {
    const double reciprocal = 1 / other.high;
    const double quotient = std::fma(high, reciprocal, 0.0);
    const double rest = std::fma(-quotient, other.low, std::fma(-quotient, other.high, high) + low);
    return DoubleDouble(quotient, rest * reciprocal);
  }

  ASSAY_HOST_DEVICE bool operator<(double bound) const { return high < bound; }

  double high;
  double low;
};

}  // namespace reference
