// The reference's summary of a row's numbers, against which a result is judged.
#pragma once

#include "draws.hpp"
#include "exact_sum.hpp"

#include <assay/error.hpp>
#include <assay/operators.hpp>

#include <iomanip>

namespace reduce_reference {

/// The order matches the operation's accuracy classes.
enum class Accuracy { rounding, extended, exact };

using reference::Known;

struct Demand {
  Accuracy accuracy;
  Known known;
};

template <class T>
double high_of(T x) {
  if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<double>(x);
  } else {
    return x.high;
  }
}

template <class T>
double low_of(T x) {
  if constexpr (std::is_arithmetic_v<T>) {
    return 0;
  } else {
    return x.low;
  }
}

template <class T>
std::string text_of(T x) {
  if constexpr (std::is_arithmetic_v<T>) {
    return assay::concat(std::setprecision(std::numeric_limits<T>::max_digits10), x);
  } else {
    return text_of(x.high) + " + " + text_of(x.low);
  }
}

/// Summarises an integer sum (`Direction` 0), a minimum (-1) or a maximum (1). All must be exact.
template <class T, int Direction>
class PlainSummary {
 public:
  void add(T x) {
    if constexpr (Direction == 0) {
      value_ = static_cast<T>(static_cast<std::uint64_t>(value_) + static_cast<std::uint64_t>(x));
    } else if (std::isnan(high_of(x)) ||
               (Direction < 0 ? key(x) < key(value_) : key(x) > key(value_))) {
      value_ = x;
    }
  }
  void add(const PlainSummary& other) { add(other.value_); }

  double error_share(T actual, Demand /*demand*/) const {
    const bool both_nan = std::isnan(high_of(actual)) && std::isnan(high_of(value_));
    return both_nan || key(actual) == key(value_) ? 0 : HUGE_VAL;
  }
  double relative_error(T /*actual*/) const { return 0; }
  std::string expectation(Demand /*demand*/) const { return "exactly " + text_of(value_); }

 private:
  static auto key(T x) {
    if constexpr (std::is_arithmetic_v<T>) {
      return x;
    } else {
      return std::pair(x.high, x.low);
    }
  }

  static T identity() {
    if constexpr (std::is_integral_v<T>) {
      return Direction == 0  ? 0
             : Direction < 0 ? std::numeric_limits<T>::max()
                             : std::numeric_limits<T>::min();
    } else {
      return T{-Direction * HUGE_VALF};
    }
  }

  T value_ = identity();
};

/// Summarises a floating-point sum.
template <class T>
class SumSummary {
 public:
  void add(T x) {
    ++count_;
    if (!std::isfinite(high_of(x))) {
      not_finite_ += high_of(x);
      return;
    }
    sum_.add(high_of(x));
    sum_.add(low_of(x));
    magnitudes_ += std::abs(high_of(x));
  }

  void add(const SumSummary& other) {
    count_ += other.count_;
    not_finite_ += other.not_finite_;
    sum_.add(other.sum_);
    magnitudes_ += other.magnitudes_;
  }

  /// Returns the error as a fraction of its bound. The summary is unchanged on return.
  double error_share(T actual, Demand demand) {
    const double high = high_of(actual);
    const bool may_overflow =
        demand.accuracy != Accuracy::exact && magnitudes_ + bound(demand) > Limits::max();
    if (not_finite_ != 0) {
      const bool nan_allowed = std::isnan(not_finite_) || may_overflow;
      return high == not_finite_ || (std::isnan(high) && nan_allowed) ? 0 : HUGE_VAL;
    }
    if (demand.accuracy == Accuracy::exact) return is_rounded(actual) ? 0 : HUGE_VAL;
    if (!std::isfinite(high + low_of(actual))) return may_overflow ? 0 : HUGE_VAL;
    const long double error = std::abs(less(high, low_of(actual)));
    return error == 0 ? 0 : static_cast<double>(error / bound(demand));
  }

  /// Returns 0 unless the sum and the result are finite, and the sum is not zero.
  double relative_error(T actual) {
    const long double sum = sum_.value();
    if (not_finite_ != 0 || sum == 0 || !std::isfinite(high_of(actual) + low_of(actual))) return 0;
    return static_cast<double>(std::abs(less(high_of(actual), low_of(actual)) / sum));
  }

  std::string expectation(Demand demand) const {
    if (not_finite_ != 0) return text_of(not_finite_);
    const std::string sum = text_of(sum_.value());
    if (demand.accuracy == Accuracy::exact) return sum + ", correctly rounded";
    return bound(demand) == 0 ? "exactly " + sum
                              : assay::concat("within ", bound(demand), " of ", sum);
  }

 private:
  using Part = std::conditional_t<std::is_same_v<T, float>, float, double>;
  using Limits = std::numeric_limits<Part>;
  static constexpr long double roundoff =
      std::is_arithmetic_v<T> ? Limits::epsilon() / 2 : 0x1p-103;

  long double bound(Demand demand) const {
    if (demand.known == Known::sums_are_exact) return 0;
    // In any order, the error of n - 1 additions is at most (n - 1) u times the sum of the
    // magnitudes (Jeannerod and Rump 2013).
    const long double scale =
        demand.known == Known::signed_uniform
            ? std::min<long double>(magnitudes_, reference::signed_uniform_roundoffs)
            : magnitudes_;
    const long double plain = static_cast<long double>(count_) * roundoff * scale;
    return demand.accuracy == Accuracy::rounding ? plain
                                                 : roundoff * (std::abs(sum_.value()) + 4 * plain);
  }

  /// Returns sum - a - b - c / 2.
  long double less(double a, double b, double c = 0) {
    const auto shift = [&](double sign) {
      sum_.add(sign * a);
      sum_.add(sign * b);
      sum_.add(sign * c, true);
    };
    shift(-1);
    const long double rest = sum_.value();
    shift(1);
    return rest;
  }

  bool is_rounded(T actual) {
    const auto high = static_cast<Part>(high_of(actual));
    if (!is_nearest(0, high) || (high == 0 && std::signbit(high))) return false;
    if constexpr (std::is_arithmetic_v<T>) {
      return true;
    } else {
      return std::isinf(high) ? actual.low == 0 : is_nearest(high, actual.low);
    }
  }

  /// Returns whether the sum minus `taken` rounds to x.
  bool is_nearest(double taken, Part x) {
    const double top_gap = Limits::max() - std::nextafter(Limits::max(), Part{0});
    if (std::isnan(x)) return false;
    if (std::isinf(x)) {
      const double sign = std::copysign(1.0, x);
      return sign * less(taken, sign * Limits::max(), sign * top_gap) >= 0;
    }
    const bool even =
        std::bit_cast<std::conditional_t<sizeof x == 4, std::uint32_t, std::uint64_t>>(x) % 2 == 0;
    for (const double sign : {-1.0, 1.0}) {
      const Part next = std::nextafter(x, static_cast<Part>(sign) * Limits::infinity());
      const long double past = sign * less(taken, x, std::isinf(next) ? sign * top_gap : next - x);
      if (past > 0 || (past == 0 && !even)) return false;
    }
    return true;
  }

  ExactSum sum_;
  long double magnitudes_ = 0;
  double not_finite_ = 0;
  std::int64_t count_ = 0;
};

template <class Op, class T = typename Op::Item>
using Summary =
    std::conditional_t<std::is_same_v<Op, assay::Sum<T>>,
                       std::conditional_t<std::is_integral_v<T>, PlainSummary<T, 0>, SumSummary<T>>,
                       PlainSummary<T, std::is_same_v<Op, assay::Max<T>> ? 1 : -1>>;

}  // namespace reduce_reference
