// Generates matrices. Each entry is a function of the seed and its index.
#pragma once

#include <assay/random.hpp>

#include <algorithm>
#include <cmath>

namespace bisection_reference {

/// The order matches `kind_names`.
enum class Kind {
  random,
  toeplitz,
  clement,
  wilkinson,
  glued,
  graded,
  identity,
  split,
  rising,
  whole,
  clustered,
  mixed,
  patterned
};
inline constexpr const char* kind_names =
    "random|toeplitz|clement|wilkinson|glued|graded|identity|split|rising|whole|clustered|mixed|"
    "patterned";

struct Generator {
  double diagonal(int matrix, int i) const {
    switch (kind) {
      case Kind::random: return 2 * uniform(0, matrix, i) - 1;
      case Kind::toeplitz: return 2;
      case Kind::clement: return 0;
      case Kind::wilkinson: return std::abs(i - (n - 1) / 2.0);
      case Kind::glued: return std::abs(i % glued_order - glued_order / 2);
      case Kind::graded: return grade(i);
      case Kind::identity: return 1;
      case Kind::split: return std::floor(3 * uniform(0, matrix, i)) - 1;
      case Kind::rising: return (2 * uniform(0, matrix, i) - 1) * grade(n - 1 - i);
      case Kind::whole: return std::floor(9 * uniform(0, matrix, i)) - 4;
      case Kind::clustered:
        return std::floor(2 * uniform(0, matrix, i)) - 2 + near_epsilon(2, matrix, i);
      case Kind::mixed: return mixed(0, matrix, i);
      case Kind::patterned: return patterned(0, matrix, i);
    }
    return 0;
  }

  /// Returns the entry between rows i and i + 1.
  double offdiagonal(int matrix, int i) const {
    switch (kind) {
      case Kind::random: return 2 * uniform(1, matrix, i) - 1;
      case Kind::toeplitz:
      case Kind::wilkinson: return 1;
      case Kind::clement: return std::sqrt((i + 1.0) * (n - 1 - i));
      case Kind::glued: return (i + 1) % glued_order == 0 ? (single ? 1e-5 : 1e-12) : 1;
      case Kind::graded: return grade(i + 0.5);
      case Kind::identity: return 0;
      case Kind::split: return std::floor(3 * uniform(1, matrix, i)) - 1;
      case Kind::rising: return -grade(n - 1.5 - i);
      case Kind::whole: return std::floor(9 * uniform(1, matrix, i)) - 4;
      case Kind::clustered: return near_epsilon(1, matrix, i);
      case Kind::mixed: return mixed(1, matrix, i);
      case Kind::patterned: return patterned(1, matrix, i);
    }
    return 0;
  }

  /// Returns an upper bound on the entries' magnitudes.
  double largest() const {
    if (kind == Kind::clement || kind == Kind::wilkinson) return n / 2.0;
    return kind == Kind::glued                                                         ? 10
           : kind == Kind::whole || kind == Kind::clustered || kind == Kind::patterned ? 4
           : kind == Kind::toeplitz                                                    ? 2
                                                                                       : 1;
  }

  Kind kind;
  int n;
  bool single;  ///< True for f32.
  std::uint64_t seed;

 private:
  static constexpr int glued_order = 21;

  double uniform(int sequence, int matrix, int i) const {
    const int salt = kind == Kind::random ? 0 : n;  // Otherwise all orders would start alike.
    return assay::Random(seed + salt, sequence).uniform(std::int64_t{matrix} * n + i);
  }
  /// Returns a number whose size is between epsilon and about its fourth root, by matrix.
  double near_epsilon(int sequence, int matrix, int i) const {
    const double digits = (single ? 24 : 53) * (0.25 + 0.75 * uniform(3, matrix, n));
    return std::ldexp(2 * uniform(sequence, matrix, i) - 1, -static_cast<int>(digits));
  }
  /// Each matrix has its own scale. Its entries have any size below that, and some are +0 or -0.
  double mixed(int sequence, int matrix, int i) const {
    const double form = uniform(4 + sequence, matrix, i);
    const double own = form < 0.7 ? 0 : (single ? 140 : 1060) * std::pow((form - 0.7) / 0.3, 3);
    const double octaves = n % 3 != 0 ? 40 : single ? 100 : 900;
    const double shift = own + octaves * uniform(6 + sequence * (n % 2), matrix, n);
    return (form < 0.2 ? 0 : 1) *
           std::ldexp(2 * uniform(sequence, matrix, i) - 1, -static_cast<int>(shift));
  }
  /// A band is zero, constant, periodic, linear, a palindrome or random, apart from up to two
  /// entries. The matrices of a batch often differ only in those.
  double patterned(int band, int matrix, int i) const {
    const int last = n - 1 - band;
    const assay::Random shared(seed + 2 * n + (single ? 1 : 0), 8 + band);
    const assay::Random own(shared.bits(-1 - matrix), 0);
    const auto whole = [](std::uint64_t bits) { return static_cast<double>(bits % 9) - 4; };
    for (std::uint64_t k = 0; k < own.bits(0) % 5 / 2; ++k) {
      const std::uint64_t bits = own.bits(static_cast<std::int64_t>(1 + k));
      const int place = bits % 3 == 0   ? 0
                        : bits % 3 == 1 ? last
                                        : static_cast<int>((bits >> 32) % (last + 1));
      if (i == place)
        return std::ldexp(whole(bits >> 8),
                          bits / 3 % 4 == 0 ? -static_cast<int>((bits >> 16) % 64) : 0);
    }
    const assay::Random& style = shared.bits(0) % 2 == 0 ? shared : own;
    const std::uint64_t form = style.bits(3);
    switch (form % 8) {
      case 0: return band == 0 ? 0 : 1;
      case 1: return band == 0 ? 0 : std::abs(whole(style.bits(4 + i)));
      case 2: return whole(style.bits(4 + i % static_cast<int>(2 + form / 8 % 3)));
      case 3: return whole(form >> 8) * (form / 8 % 2 == 0 ? i : last - i) / n;
      case 4: return 2 * style.uniform(4 + std::min(i, last - i)) - 1;
      case 5: return form / 8 % 2 == 0 ? 3 + style.uniform(4 + i) : -style.uniform(4 + i);
      default: return whole(form >> 8);
    }
  }
  /// Decreases from 1 to values whose squares underflow.
  double grade(double row) const { return std::pow(single ? 1e-30 : 1e-200, row / n); }
};

}  // namespace bisection_reference
