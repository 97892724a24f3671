// Generates matrices. Each entry is a function of the seed and its index.
#pragma once

#include <assay/random.hpp>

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
  mixed
};
inline constexpr const char* kind_names =
    "random|toeplitz|clement|wilkinson|glued|graded|identity|split|rising|whole|clustered|mixed";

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
    }
    return 0;
  }

  /// Returns an upper bound on the entries' magnitudes.
  double largest() const {
    if (kind == Kind::clement || kind == Kind::wilkinson) return n / 2.0;
    return kind == Kind::glued                              ? 10
           : kind == Kind::whole || kind == Kind::clustered ? 4
           : kind == Kind::toeplitz                         ? 2
                                                            : 1;
  }

  Kind kind;
  int n;
  bool single;  ///< True for f32.
  std::uint64_t seed;

 private:
  static constexpr int glued_order = 21;

  double uniform(int sequence, int matrix, int i) const {
    return assay::Random(seed, sequence).uniform(std::int64_t{matrix} * n + i);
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
    const double shift = own + 40 * uniform(6 + sequence * (n % 2), matrix, n);
    return (form < 0.2 ? 0 : 1) *
           std::ldexp(2 * uniform(sequence, matrix, i) - 1, -static_cast<int>(shift));
  }
  /// Decreases from 1 to values whose squares underflow.
  double grade(double row) const { return std::pow(single ? 1e-30 : 1e-200, row / n); }
};

}  // namespace bisection_reference
