// The recurrence of minors.hpp in a GPU thread's registers.
#pragma once

#include "minors.hpp"

namespace bisection {

__device__ inline unsigned high_word(float x) { return __float_as_uint(x); }
__device__ inline unsigned high_word(double x) { return __double2hiint(x); }

/// The recurrence at one x.
template <class T>
struct Chain {
  using Limits = Minors<T>;
  static constexpr int exponent_shift = Limits::fraction_bits % 32;

  __device__ void step(Row<T> row) {
    const T next = fma(row.diagonal - x, minor, -(row.coupling_squared * before));
    signs = __funnelshift_l(high_word(next), signs, 1);
    before = minor;
    minor = next;
  }

  /// Counts the sign changes of the last `Rows` steps, and rescales.
  template <int Rows>
  __device__ void settle() {
    const unsigned earlier = Rows == 32 ? __funnelshift_r(signs, settled_signs, 1) : signs >> 1;
    changes += __popc((signs ^ earlier) & ~0U >> (32 - Rows));
    settled_signs = signs;

    const int exponent = max(high_word(minor) << 1, high_word(before) << 1) >> (exponent_shift + 1);
    const int word = (2 * Limits::bias + Limits::home - exponent) << exponent_shift;
    const T factor = sizeof(T) == 4 ? T(__int_as_float(word)) : T(__hiloint2double(word, 0));
    minor *= factor;
    before *= factor;
    exponents += exponent - (Limits::bias + Limits::home);
    least = min(least, exponent);
  }

  /// Returns whether it has been rescaled often enough.
  __device__ bool is_sound() const { return least == min_exponent<T>; }

  T x;
  T minor = Limits::start;
  T before = 0;
  unsigned signs = 0;  ///< The sign bits of the last 32 minors.
  unsigned settled_signs = 0;
  int changes = 0;
  int exponents = 0;
  int least = min_exponent<T>;
};

}  // namespace bisection
