// Honours a tolerance below epsilon times the norm, as LAPACK's stebz does.
//
// The searches count by minors and stop at that width. A count by pivots is exact for a matrix
// whose off-diagonal entries differ by a few epsilons of their own size, so it can resolve
// eigenvalues far below the norm. This bisects again with such counts, until an interval is within
// the tolerance or a few epsilons of its own ends.
#pragma once

#include "frame.hpp"

#include <cstring>

namespace bisection {

template <class T>
ASSAY_HOST_DEVICE T scaled_tolerance(const Args<T>& args, const Frame<T>& frame) {
  return static_cast<T>(std::fmin(std::scalbn(args.tolerance, -frame.exponent), 2.0));
}

template <class T>
ASSAY_HOST_DEVICE bool needs_refining(const Args<T>& args, const Frame<T>& frame) {
  // The factor covers the rounding of the norm.
  return args.tolerance > 0 && scaled_tolerance(args, frame) < T{1.001F} * frame.resolution;
}

/// Returns a point inside an interval of one sign that is wider than `least`. Where the ends
/// differ widely in size, it halves their bit patterns, so that any eigenvalue is found in as many
/// steps as the type has bits.
template <class T>
ASSAY_HOST_DEVICE T dividing_point(T low, T high, T least) {
  const T near = std::fmax(std::fmin(std::fabs(low), std::fabs(high)), least / 2);
  const T far = std::fmax(std::fabs(low), std::fabs(high));
  if (far < 4 * near) return (low + high) / 2;
  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t> bits[2];
  std::memcpy(&bits[0], &near, sizeof(T));
  std::memcpy(&bits[1], &far, sizeof(T));
  bits[0] = (bits[0] + bits[1]) / 2;
  T middle;
  std::memcpy(&middle, &bits[0], sizeof(T));
  return high > 0 ? middle : -middle;
}

/// Returns the eigenvalue of this rank, given the value that a search found.
///
/// Every rank descends the same tree of intervals, which keeps the results in order. The search's
/// value decides the steps that are far from it, so only the last ones cost a count.
template <class T>
ASSAY_HOST_DEVICE T refined(const Args<T>& args, int index, const Frame<T>& frame, int rank,
                            T found) {
  Scaled<T> matrix(args, index);
  matrix.set_exponent(frame.exponent);
  const T near = std::scalbn(found, -frame.exponent);
  const T doubt = 16 * frame.resolution + std::scalbn(smallest<T>, -frame.exponent);
  const T least = std::fmax(scaled_tolerance(args, frame), 4 * min_pivot<T>);
  T low = std::fmax(frame.all.low - 8 * frame.resolution, frame.scaled(args.above));
  T high = std::fmin(frame.all.high + 8 * frame.resolution, frame.scaled(args.up_to));
  while (true) {
    T middle = 0;
    do {  // The lanes of a warp come out of this loop together, and count together.
      if (high - low <= std::fmax(least, 2 * epsilon<T> * std::fmax(-low, high)))
        return frame.unscaled((low + high) / 2);
      middle = low < 0 && high > 0 ? 0 : dividing_point(low, high, least);
      if (std::isinf(near) || std::fabs(middle - near) <= doubt) break;
      (middle > near ? high : low) = middle;
    } while (true);
    (count_up_to(matrix, middle) > rank ? high : low) = middle;
  }
}

/// Refines one value of a matrix in place, if it has that many and the tolerance asks for it.
template <class T>
ASSAY_HOST_DEVICE void refine_value(const Args<T>& args, int index, const Frame<T>& frame,
                                    int place) {
  if (place >= frame.found() || !needs_refining(args, frame)) return;
  T& value = args.values_of(index)[place];
  value = refined(args, index, frame, frame.first + place, value);
}

}  // namespace bisection
