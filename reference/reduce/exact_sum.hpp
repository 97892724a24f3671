// The reference's exact accumulator. Its sum is never rounded: the judge subtracts a variant's
// result from it and checks the remainder. No variant shares this code.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace reduce_reference {

class ExactSum {
 public:
  /// Adds x, or x / 2 if `halved`. x must be finite.
  void add(double x, bool halved = false) {
    if (x == 0) return;
    const auto bits = std::bit_cast<std::uint64_t>(x);
    const auto exponent = static_cast<int>(bits >> 52 & 0x7ff);
    const auto mantissa =
        static_cast<std::int64_t>(bits << 12 >> 12 | std::uint64_t{exponent > 0} << 52);
    const int place = std::max(exponent, 1) - (halved ? 1 : 0);
    bin(place / 32) += Wide{x < 0 ? -mantissa : mantissa} * (std::int64_t{1} << place % 32);
  }

  void add(const ExactSum& other) {
    for (int i = other.first_; i < other.end_; ++i) bin(i) += other.bins_[i];
  }

  /// Returns the sum to long double precision, so its sign is exact.
  long double value() const {
    // Digits from -2^31 to 2^31 cannot cancel the ones above them.
    long double sum = 0;
    Wide carry = 0;
    for (int i = first_; i < end_ || carry != 0; ++i) {
      if (i < end_) carry += bins_[i];
      const auto digit = static_cast<std::int32_t>(carry);
      carry = (carry - digit) >> 32;
      sum += digit * worth[i];
    }
    return sum;
  }

 private:
  __extension__ using Wide = __int128;  // It has room for 2^42 terms.
  static constexpr int bin_count = 64;
  static constexpr auto worth = [] {
    std::array<long double, bin_count + 5> powers{0x1p-1075L};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 0x1p32L;
    return powers;
  }();

  /// Only the bins in use are ever cleared, which keeps short rows fast.
  Wide& bin(int i) {
    if (first_ == end_) first_ = end_ = i;
    while (first_ > i) bins_[--first_] = 0;
    while (end_ <= i) bins_[end_++] = 0;
    return bins_[i];
  }

  Wide bins_[bin_count];
  int first_ = 0;
  int end_ = 0;
};

}  // namespace reduce_reference
