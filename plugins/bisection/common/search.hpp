// Searches for one eigenvalue in rounds of probes, which it shares with neighbouring searches.
//
// While a bracket holds several eigenvalues, their probes divide it evenly and each search uses all
// of them. Once it holds one, or m that keep together, the determinant is modelled as
// (x - root)^m exp(a + b x), where the exponential stands for all the other roots. The model is
// fitted to the bracket's ends and one more probe, which converges superlinearly at the cost of a
// plain count. Where the density of the roots is known, the exponent gets a quadratic term too.
// Only counts move the bracket, so a bad fit costs only time.
#pragma once

#include "minors.hpp"

#include <numbers>

namespace bisection {

/// Evenly spaced probe positions, starting at `first`.
struct Comb {
  template <class T>
  ASSAY_HOST_DEVICE T at(int i) const {
    return static_cast<T>(first + spacing * i);
  }

  double first;
  double spacing;
};

template <class T>
class Search {
 public:
  Search() = default;
  ASSAY_HOST_DEVICE Search(const Interval<T>& all, int rank)
      : low_{all.low, all.first, not_a_number<double>},
        high_{all.high, all.end, not_a_number<double>},
        rank_(rank) {}

  ASSAY_HOST_DEVICE Interval<T> bracket() const {
    return {low_.x, high_.x, low_.count, high_.count};
  }

  /// Narrows the bracket with `count` probes in ascending order, and returns how many lie below it.
  /// Searches that share a bracket make the same comparisons, so their new brackets agree even
  /// where the counts are not monotonic.
  ASSAY_HOST_DEVICE int narrow(const Probe<T>* probes, int count) {
    int begin = 0;
    for (int end = count; begin < end;) {
      const int middle = (begin + end) / 2;
      if (lies_above(probes[middle])) {
        begin = middle + 1;
      } else {
        end = middle;
      }
    }
    return begin;
  }

  /// Narrows it with probes all over the spectrum, which also show how dense that is nearby.
  ASSAY_HOST_DEVICE void start_from(const Probe<T>* grid, int count) {
    const int place = narrow(grid, count);
    const Probe<T> from = grid[clamped(place - density_probes, 0, count - 1)];
    const Probe<T> to = grid[clamped(place + density_probes, 0, count - 1)];
    density_ = std::fmax(static_cast<float>((to.count - from.count) / (to.x - from.x)), 0.0F);
  }

  /// Chooses positions for `count` probes in the bracket, which must be wider than `width`.
  ASSAY_HOST_DEVICE Comb plan(int count, T width) {
    const double low = low_.x;
    const double high = high_.x;
    const double even = (high - low) / (count + 1);
    const bool is_one_root = bracket().size() == 1 || steps_together_ >= tight_steps;
    if (is_one_root && !std::isnan(low_.log_size + high_.log_size + outer_log_size_)) {
      const double root = fitted_root();
      const double uncertainty = count > 1 ? std::fabs(root - secant_root()) : 0;
      const double spacing = std::fmax(0.75 * width, 2 * uncertainty / count);
      const double step = std::fmax(std::fmin(root - low, high - root), spacing);
      // Brent's safeguard: if the steps do not halve, divide the bracket evenly.
      if (spacing < even && step < steps_[1] / 2) {
        steps_[1] = steps_[0];
        steps_[0] = static_cast<float>(step);
        const double first = root - spacing * (count - 1) / 2;
        return {clamped(first, low + spacing, high - spacing * count), spacing};
      }
    }
    steps_[0] = steps_[1] = infinity<float>;
    return {low + even, even};
  }

  ASSAY_HOST_DEVICE T result() const {
    const bool is_alone = bracket().size() == 1 && !std::isnan(low_.log_size + high_.log_size);
    return is_alone ? clamped(static_cast<T>(secant_root()), low_.x, high_.x) : bracket().middle();
  }

 private:
  /// Moves one end of the bracket to the probe, and returns whether the eigenvalue is above it.
  ASSAY_HOST_DEVICE bool lies_above(Probe<T> probe) {
    if (probe.x <= low_.x || probe.x >= high_.x) return probe.x <= low_.x;
    probe.count = clamped(probe.count, low_.count, high_.count);
    const bool above = probe.count <= rank_;
    const Probe<T> old = above ? low_ : high_;
    if (above) {
      low_ = probe;
    } else {
      high_ = probe;
    }

    steps_together_ = old.count == probe.count ? steps_together_ + 1 : 0;
    // The outer probe is the last discarded end, if no eigenvalue lies between it and the bracket.
    if (old.count == probe.count) {
      outer_x_ = old.x;
      outer_log_size_ = old.log_size;
    } else if (above == (outer_x_ < probe.x)) {
      outer_log_size_ = not_a_number<double>;
    }
    return above;
  }

  /// Returns the point that divides the bracket in the ratio exp(z) to 1.
  ASSAY_HOST_DEVICE double dividing(double z) const {
    const double part = (double{high_.x} - low_.x) / (1 + std::exp(std::fabs(z)));
    return z < 0 ? low_.x + part : high_.x - part;
  }

  ASSAY_HOST_DEVICE double secant_root() const {
    return dividing((low_.log_size - high_.log_size) / bracket().size());
  }

  /// Roots that are h apart add about -(pi x / h)^2 / 6 to log |determinant|, at a distance x from
  /// one of them. Returns what that takes from the fit's goal, if the probes are near enough.
  ASSAY_HOST_DEVICE double bend(double r) const {
    constexpr double factor = std::numbers::pi * std::numbers::pi / 6;
    const double gaps = density_ * (double{high_.x} - low_.x);
    return bracket().size() == 1 && gaps * (1 + r) < 3 ? factor * gaps * gaps * r * (1 + r) : 0;
  }

  /// With the outer probe r bracket widths past the near end, and exp(z) the ratio of the root's
  /// distances from the far end and the near one, the fit is r z + log(1 + r + r exp(z)) = goal.
  /// The left side is convex, so Newton's method converges from any of its upper bounds.
  ASSAY_HOST_DEVICE double fitted_root() const {
    const bool past_high = outer_x_ > high_.x;
    const double near = past_high ? high_.log_size : low_.log_size;
    const double far = past_high ? low_.log_size : high_.log_size;
    const double r =
        std::fabs(double{outer_x_} - (past_high ? high_.x : low_.x)) / (double{high_.x} - low_.x);
    const double goal = (outer_log_size_ - near - r * (near - far)) / bracket().size() + bend(r);
    double z = std::fmin((goal - std::log1p(r)) / r, (goal - std::log(r)) / (1 + r));
    if (const double y = std::expm1(goal) / r - 1; y > 1) z = std::fmin(z, std::log(y));
    for (int iteration = 0; iteration < newton_iterations && z < 100; ++iteration) {
      const double term = r * std::exp(z);
      z -= (r * z + std::log1p(r + term) - goal) / (r + term / (1 + r + term));
    }
    return dividing(past_high ? z : -z);
  }

  static constexpr int density_probes = 32;    // On each side.
  static constexpr int newton_iterations = 2;  // More iterations save no sweeps on random matrices.
  static constexpr int tight_steps = 4;  // With fewer, a random matrix's pairs cost more rounds.

  Probe<T> low_;
  Probe<T> high_;
  T outer_x_ = 0;
  double outer_log_size_ = not_a_number<double>;
  float steps_[2] = {infinity<float>,
                     infinity<float>};  ///< The last two fits' distances from an end.
  int steps_together_ = 0;  ///< How often the bracket has narrowed since it lost an eigenvalue.
  float density_ = 0;       ///< Eigenvalues per unit length, or 0 if that is unknown.
  int rank_ = 0;
};

/// The probes of one search in a round. Every unfinished search has `each` probes, in rank order.
struct Turn {
  Turn() = default;
  /// The search is the `place`-th unfinished one in a group with the ranks `first` to `end` - 1.
  template <class T>
  ASSAY_HOST_DEVICE Turn(const Interval<T>& bracket, int rank, int place, int first, int end,
                         int each)
      : own(place * each),
        shared(own - (rank - (bracket.first > first ? bracket.first : first)) * each),
        shared_count(own - shared + ((bracket.end < end ? bracket.end : end) - rank) * each) {}

  int own;     ///< The index of this search's first probe.
  int shared;  ///< The index of the first probe in its bracket.
  int shared_count;
};

}  // namespace bisection
