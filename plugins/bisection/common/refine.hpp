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

/// Bisects again for a value that a search found.
///
/// Every rank descends the same tree of intervals, which keeps the results in order. The search's
/// value decides the steps that are far from it, so only the last ones cost a count.
template <class T>
class Refinement {
 public:
  ASSAY_HOST_DEVICE Refinement(const Args<T>& args, const Frame<T>& frame, T found)
      : near_(std::scalbn(found, -frame.exponent)),
        doubt_(16 * frame.resolution + std::scalbn(smallest<T>, -frame.exponent)),
        least_(std::fmax(scaled_tolerance(args, frame), 4 * min_pivot<T>)),
        low_(std::fmax(frame.all.low - 8 * frame.resolution, frame.scaled(args.above))),
        high_(std::fmin(frame.all.high + 8 * frame.resolution, frame.scaled(args.up_to))) {
    advance();
  }

  ASSAY_HOST_DEVICE bool is_done() const {
    return high_ - low_ <= least_ || high_ - low_ <= 2 * epsilon<T> * std::fmax(-low_, high_);
  }
  /// Returns where to count next, or the scaled eigenvalue once it is done.
  ASSAY_HOST_DEVICE T point() const { return point_; }

  /// Takes whether the eigenvalue is at most `point()`.
  ASSAY_HOST_DEVICE void take(bool is_below) {
    if (is_done()) return;
    (is_below ? high_ : low_) = point_;
    advance();
  }

 private:
  ASSAY_HOST_DEVICE void advance() {
    while (!is_done()) {
      point_ = low_ < 0 && high_ > 0 ? 0 : dividing_point(low_, high_, least_);
      if (std::isinf(near_) || std::fabs(point_ - near_) <= doubt_) return;
      (point_ > near_ ? high_ : low_) = point_;
    }
    point_ = (low_ + high_) / 2;
  }

  T near_;
  T doubt_;
  T least_;
  T low_;
  T high_;
  T point_ = 0;
};

/// Refines one value of a matrix in place, if it has that many and the tolerance asks for it.
template <class T>
ASSAY_HOST_DEVICE void refine_value(const Args<T>& args, int index, const Frame<T>& frame,
                                    int place) {
  if (place >= frame.found() || !needs_refining(args, frame)) return;
  const Scaled<T> matrix(args, index, frame.exponent);
  T& value = args.values_of(index)[place];
  Refinement<T> refinement(args, frame, value);
  while (!refinement.is_done())
    refinement.take(count_up_to(matrix, refinement.point()) > frame.first + place);
  value = frame.unscaled(refinement.point());
}

}  // namespace bisection
