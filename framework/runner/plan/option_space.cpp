#include "runner/plan/option_space.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace assay {
namespace {

constexpr double max_thinned_combinations = 3000;

std::vector<std::int64_t> values_of(const OptionInfo& option, int most_values) {
  if (!option.choices.empty()) return option.choices;
  std::vector<std::int64_t> values;
  if (static_cast<double>(option.most) - static_cast<double>(option.least) < most_values) {
    for (std::int64_t step = 0; step <= option.most - option.least; ++step)
      values.push_back(option.least + step);
    return values;
  }
  // Powers of two come before the numbers between them, unless they are 64 times as far away.
  std::set<std::pair<double, std::int64_t>> by_distance{{-1, option.preset}};
  const auto add = [&](std::int64_t value, double handicap) {
    if (value < option.least || value > option.most || value == option.preset) return;
    const auto octave = [](std::int64_t x) {
      return std::asinh(static_cast<double>(x)) / std::log(2);
    };
    by_distance.emplace(std::abs(octave(value) - octave(option.preset)) + handicap, value);
  };
  for (const std::int64_t value : std::set<std::int64_t>{0, option.least, option.most})
    add(value, 0);
  for (int bits = 0; bits < 61; ++bits) {
    for (const std::int64_t sign : {1, -1}) {
      add(sign * (std::int64_t{1} << bits), 0);
      add(sign * (std::int64_t{3} << bits), 6);
    }
  }
  std::set<std::int64_t> nearest;
  for (const auto& [distance, value] : by_distance) {
    if (std::ssize(nearest) < most_values) nearest.insert(value);
  }
  return {nearest.begin(), nearest.end()};
}

}  // namespace

Sweep option_space(const std::vector<OptionInfo>& options) {
  for (int most_values = 1024;; most_values -= 1 + most_values / 16) {
    Sweep sweep;
    double combinations = 1;
    for (const OptionInfo& option : options) {
      std::vector<std::string>& texts = sweep.emplace_back(Assignment{option.name}).values;
      for (const std::int64_t value : values_of(option, most_values))
        texts.push_back(std::to_string(value));
      combinations *= static_cast<double>(texts.size());
    }
    if (combinations <= max_thinned_combinations || most_values <= 3) return sweep;
  }
}

}  // namespace assay
