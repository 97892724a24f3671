// Generates matrices. Each entry is a function of the seed and its index.
#pragma once

#include <assay/random.hpp>

#include <cmath>

namespace bisection_reference {

/// The order matches `kind_names`.
enum class Kind { random, toeplitz, clement, wilkinson, glued, graded, identity, split };
inline constexpr const char* kind_names =
    "random|toeplitz|clement|wilkinson|glued|graded|identity|split";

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
    }
    return 0;
  }

  /// Returns an upper bound on the entries' magnitudes.
  double largest() const {
    if (kind == Kind::clement || kind == Kind::wilkinson) return n / 2.0;
    return kind == Kind::glued ? 10 : kind == Kind::toeplitz ? 2 : 1;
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
  /// Decreases from 1 to values whose squares underflow.
  double grade(double row) const { return std::pow(single ? 1e-30 : 1e-200, row / n); }
};

}  // namespace bisection_reference
