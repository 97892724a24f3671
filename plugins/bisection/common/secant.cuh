// Searches for one eigenvalue of a small matrix, where a sweep is too cheap to pay for search.hpp's
// fit.
//
// It bisects until the bracket holds one eigenvalue, and then takes secant steps on the determinant
// with Brent's safeguard, made strict enough to reject the slow approach to a close pair. A cluster
// of m that keeps together can be taken as one root, of the determinant's m-th root. Only counts
// move the bracket, so a bad step costs only time. The steps need little precision, and are found
// in single precision.
#pragma once

#include "minors.hpp"

namespace bisection {

__device__ inline float power_of_two(int exponent) {
  return __int_as_float((127 + exponent) << 23);
}

/// The result of a sweep. The determinant is minor * 2^exponent, up to a constant.
template <class T>
struct Reading {
  T x;
  T minor;
  int exponent;
  int count;
};

template <class T>
class Secant {
 public:
  __device__ Secant(const Interval<T>& all, int rank) : interval_(all), rank_(rank) {}

  __device__ const Interval<T>& bracket() const { return interval_; }

  /// Returns the next point of a secant step, or a NaN if the bracket must be bisected. The bracket
  /// is wider than `width`. Steps to a cluster keep the values in order only if all its searches
  /// get the same readings.
  __device__ T next(T width, bool to_cluster) {
    const bool is_cluster = interval_.size() > 1;
    const bool stepped = stepped_;
    stepped_ = false;
    if (is_cluster && !(to_cluster && held_ >= cluster_readings)) return not_a_number<T>;
    // Both minors are near Minors::start, or are so small that the step is 0.
    const auto size = [](T minor) { return static_cast<float>(minor * (1 / Minors<T>::start)); };
    float ratio = __fdividef(size(newer_.minor), size(older_.minor));
    const int exponent = newer_.exponent - older_.exponent;
    if (is_cluster) {
      ratio = exp2f(__fdividef(__log2f(std::fabs(ratio)) + exponent, interval_.size()));
      if ((newer_.count > rank_) != (older_.count > rank_)) ratio = -ratio;
    } else {
      ratio *= power_of_two(clamped(exponent, -100, 100));
    }
    const T step = (older_.x - newer_.x) * static_cast<T>(__fdividef(ratio, ratio - 1));
    // A step of nearly the width crosses a root that is closer than that, and ends the search.
    const T margin = T{0.75} * width;
    const T x = newer_.x + step;
    const bool is_sound = x > interval_.low - margin && x < interval_.high + margin &&
                          4 * std::fabs(step) < steps_[1] &&
                          (stepped || is_cluster || !is_steep(std::fabs(ratio)));
    steps_[1] = is_sound ? steps_[0] : infinity<T>;
    steps_[0] = is_sound ? std::fabs(step) : infinity<T>;
    stepped_ = is_sound && interval_.high - interval_.low > 2 * margin;
    return stepped_ ? clamped(x, interval_.low + margin, interval_.high - margin) : not_a_number<T>;
  }

  __device__ void narrow(const Reading<T>& reading) {
    const int count = clamped(reading.count, interval_.first, interval_.end);
    const bool splits = count > interval_.first && count < interval_.end;
    held_ = splits ? 0 : held_ + 1;
    if (splits) steps_[0] = steps_[1] = infinity<T>;
    (count > rank_ ? interval_.high : interval_.low) = reading.x;
    (count > rank_ ? interval_.end : interval_.first) = count;
    older_ = newer_;
    newer_ = reading;
  }

  __device__ const Reading<T>& newest() const { return newer_; }

  /// Takes the reading at a secant step from `from`. Bisections may have been made meanwhile.
  __device__ void step(const Reading<T>& from, const Reading<T>& to) {
    if (to.x <= interval_.low || to.x >= interval_.high) return;
    if (std::fabs(from.x - to.x) < std::fabs(newer_.x - to.x)) newer_ = from;
    narrow(to);
  }

 private:
  /// Where bisection changes the determinant this much, the cause is mostly a crowd of eigenvalues
  /// nearby, as in a graded matrix, and a step would gain nothing. The cause can also be a point
  /// that hit the root, and in f64 the step then saves more sweeps than the others waste.
  __device__ static bool is_steep(float ratio) {
    return sizeof(T) == 4 && (ratio > 16 || ratio < 1.F / 16);
  }

  /// With fewer, the loose pairs of a random matrix lose more than tight ones gain.
  static constexpr int cluster_readings = 5;

  Interval<T> interval_;
  Reading<T> older_{0, not_a_number<T>, 0, 0};
  Reading<T> newer_ = older_;
  T steps_[2] = {infinity<T>, infinity<T>};  ///< The last two steps.
  int held_ = 0;  ///< The readings since one last split the bracket's eigenvalues.
  int rank_;
  bool stepped_ = false;  ///< Whether the last point was that of a step.
};

}  // namespace bisection
