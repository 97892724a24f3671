#include "report/render/value_axis.hpp"

#include "base/text.hpp"
#include "report/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

constexpr double smallest = 1e-60;
constexpr double largest = 1e60;
constexpr double max_steps = 7;

Tick tick_at(double value, bool with_exponent = false) {
  if (with_exponent) return {value, fmt::format("{:.0e}", value)};
  const auto [scaled, prefix] = split_prefix(value);
  return {value, fmt::format("{:g}{}", scaled, prefix)};
}

/// Returns the nth of ... 0.5, 1, 2, 5, 10 ..., where the 0th is 1.
double round_number(int n) {
  constexpr double leads[] = {1, 2, 5};
  const int decade = static_cast<int>(std::floor(n / 3.0));
  return leads[n - 3 * decade] * std::pow(10.0, decade);
}

/// Returns the index of the first round number that is at least `value`.
int place_above(double value) {
  int n = 3 * static_cast<int>(std::floor(std::log10(value)));
  while (round_number(n) < value) ++n;
  return n;
}

}  // namespace

ValueAxis::ValueAxis(const std::vector<double>& values, bool logarithmic)
    : logarithmic_(logarithmic) {
  for (const double value : values) {
    if (!(value > 0)) continue;
    const double shown = std::clamp(value, smallest, largest);
    min_ = min_ == 0 ? shown : std::min(min_, shown);
    max_ = std::max(max_, shown);
  }
  if (max_ == 0) min_ = max_ = 1;
  if (logarithmic) {
    add_logarithmic_ticks(contains(values, 0.0));
  } else {
    add_linear_ticks();
  }
}

void ValueAxis::add_linear_ticks() {
  const double step = round_number(place_above(max_ / max_steps));
  const int steps = static_cast<int>(std::ceil(max_ / step));
  for (int i = 0; i <= steps; ++i) ticks_.push_back(tick_at(i * step));
  min_ = 0;
  max_ = steps * step;
}

void ValueAxis::add_logarithmic_ticks(bool with_zero) {
  int first = place_above(min_) - 1;
  int last = place_above(max_);
  int stride = 1;
  if (last - first > max_steps) {  // Step by whole decades.
    stride = 3 * static_cast<int>(std::ceil((last - first) / (3 * max_steps)));
    first = stride * static_cast<int>(std::floor(1.0 * first / stride));
    last = stride * static_cast<int>(std::ceil(1.0 * last / stride));
  }
  if (with_zero) ticks_.push_back({0, "0"});
  for (int n = first; n <= last; n += stride)
    ticks_.push_back(tick_at(round_number(n), round_number(first) < 1e-4 || max_ > 1e15));
  min_ = round_number(with_zero ? first - stride : first);
  max_ = round_number(last);
}

double ValueAxis::share(double value) const {
  if (!(value > min_)) return 0;
  const double part = logarithmic_ ? std::log(value / min_) / std::log(max_ / min_) : value / max_;
  return std::min(part, 1.0);
}

}  // namespace assay
