#include "nufft_judge.hpp"

#include <complex>
#include <iomanip>
#include <numbers>

namespace nufft_reference {
namespace {

using assay::concat;

/// An error is largest at the band's edges, and data may lie all there. These are the multiples of
/// the allowance that the norm of the error, and any one result, may then reach.
constexpr double uneven_norm_factor = 20;
constexpr double single_factor = 64;
constexpr double near_tol_factor = 8;

/// Whether the data fills the band evenly, which is when `tol` must hold in the norm.
bool is_even(const Settings& settings) {
  using enum spread_reference::Values;
  const Sizes& s = settings.sizes;
  const spread_reference::Samples& samples = settings.samples;
  bool even = settings.generates_input() && !samples.points && !settings.frequencies &&
              samples.distribution == spread_reference::Distribution::uniform &&
              samples.values != wide && s.count >= 256 && s.outputs() >= 32;
  for (int axis = 0; axis < s.dims; ++axis) even = even && equivalent_modes(s, axis) >= 16;
  return even;
}

/// Returns the relative error that rounding alone typically causes, with a margin.
double rounding_error(const Settings& settings) {
  const Sizes& s = settings.sizes;
  const auto farthest = [](const Box& box, int axis) {
    return std::abs(box.centre[axis]) + box.radius[axis];
  };
  // A shift counts twice, since it takes all the points that far, and they round alike.
  const double periods = settings.farthest_turns + 0.5 + 2 * std::abs(settings.shift);
  double turns = 0;  // How far a phase turns when every coordinate changes by its own size.
  double share = 1;  // The share of the points that reach one cell.
  for (int axis = 0; axis < s.dims; ++axis) {
    turns = std::hypot(turns, s.kind == 3 ? 4 * (farthest(s.point_box, axis) / s.period) *
                                                farthest(s.frequency_box, axis)
                                          : s.modes[axis] * periods / 2);
    if (is_even(settings)) share *= std::min(8 / equivalent_modes(s, axis), 1.0);
  }
  const double terms = s.kind == 2 ? 0 : share * static_cast<double>(s.count);
  return (s.single ? 0x1p-24 : 0x1p-53) * (0.8 * std::numbers::pi * turns + std::sqrt(terms) + 16);
}

/// std::abs is many times slower, and needed only where the square leaves the normal range.
double magnitude(std::complex<double> z) {
  const double square = z.real() * z.real() + z.imag() * z.imag();
  return std::isnormal(square) || z == 0.0 ? std::sqrt(square) : std::abs(z);
}

std::string place_of(const Sizes& s, std::int64_t flat) {
  std::int64_t rest = flat % s.outputs();
  std::string place = s.kind == 1 ? "mode " : concat(s.kind == 2 ? "point " : "frequency ", rest);
  for (int axis = 0; s.kind == 1 && axis < s.dims; rest /= s.modes[axis++]) {
    place += concat(axis == 0 ? "" : ", ", "xyz"[axis], "=",
                    s.mode(axis, static_cast<int>(rest % s.modes[axis])));
  }
  return s.vectors > 1 ? concat(place, " of vector ", flat / s.outputs()) : place;
}

}  // namespace

Sampling sampling_within(const Sizes& sizes, double terms, int least, std::uint64_t seed) {
  const std::int64_t size = sizes.outputs() * sizes.vectors;
  const double affordable = terms / static_cast<double>(sizes.inputs() + 1);
  return {size,
          std::min(size, static_cast<std::int64_t>(std::clamp<double>(affordable, least, 1 << 20))),
          seed};
}

assay::Judgement compare(const Settings& settings, const Sampling& sampling, double largest,
                         const Measured& exact, const Measured& actual, std::string_view accuracy) {
  const Sizes& s = settings.sizes;
  for (std::size_t vector = 0; vector < actual.vectors.size(); ++vector) {
    if (actual.vectors[vector].im == 0) continue;
    return {false, HUGE_VAL,
            concat("in vector ", vector, ", ", static_cast<std::int64_t>(actual.vectors[vector].im),
                   " of the results are not finite, or are larger than all the inputs together")};
  }

  const double allowance =
      s.tol * (accuracy == assay::Nufft::near_tol ? near_tol_factor : 1) + rounding_error(settings);
  const double underflow =
      static_cast<double>(s.inputs()) * (s.single ? 0x1p-120 : 0x1p-1016) / largest;
  double worst = 0;
  double squares = 0;        // Of the errors, each over its scale.
  double error_squares = 0;  // Of the errors themselves.
  double exact_squares = 0;
  for (std::int64_t sample = 0; sample < sampling.count(); ++sample) {
    const std::int64_t flat = sampling.result(sample);
    const std::int64_t vector = flat / s.outputs();
    const std::complex<double> right(exact.samples[sample].re, exact.samples[sample].im);
    const std::complex<double> found(actual.samples[sample].re, actual.samples[sample].im);
    const double error = magnitude(found - right);
    if (sample < sampling.drawn) exact_squares += std::norm(right);
    if (error == 0) continue;

    // With random phases a result is about as large as the input's norm. The user's values may add
    // up coherently instead, and an error is then relative to the results, or at worst to that sum.
    double scale =
        std::max(std::sqrt(exact.vectors[vector].re), magnitude(right)) + underflow / allowance;
    double single_scale = scale;
    if (!settings.generates_input()) {
      single_scale =
          std::max(scale, std::sqrt(exact.vectors[vector].re * static_cast<double>(s.inputs())));
      scale =
          std::max(scale, std::sqrt(actual.vectors[vector].re / static_cast<double>(s.outputs())));
    }
    const double bound = single_factor * allowance * single_scale;
    if (!(error <= bound)) {
      return {false, error / bound,
              concat("the result at ", place_of(s, flat), " is ", std::setprecision(9),
                     found * largest, " and should be ", right * largest, std::setprecision(3),
                     ": off by ", error * largest, " where the bound is ", bound * largest)};
    }
    worst = std::max(worst, error / bound);
    if (sample >= sampling.drawn) continue;
    squares += error / scale * (error / scale);
    error_squares += error * error;
  }
  if (squares == 0) return {true, worst, ""};

  const auto drawn = static_cast<double>(sampling.drawn);
  const double achieved = exact_squares > 0 ? std::sqrt(error_squares / exact_squares) : 0;
  const double factor = (is_even(settings) ? 1.25 : uneven_norm_factor) + 20 / std::sqrt(drawn);
  const double share = std::sqrt(squares / drawn) / (factor * allowance);
  if (share <= 1) return {true, std::max(share, worst), "", achieved};
  return {false, share,
          concat("over ", sampling.drawn, " results, the relative error is ", std::setprecision(3),
                 std::sqrt(squares / drawn), " where the bound is ", factor * allowance),
          achieved};
}

}  // namespace nufft_reference
