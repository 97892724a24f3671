#include "report/numbers.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace assay {

std::pair<double, std::string> split_prefix(double value) {
  const char* prefix = " kMGTP";
  for (; value >= 999.5 && prefix[1] != 0; value /= 1000) ++prefix;
  return {value, *prefix == ' ' ? "" : std::string(" ") + *prefix};
}

std::string with_prefix(double value) {
  const auto [scaled, prefix] = split_prefix(value);
  return significant(scaled) + prefix;
}

std::string percent(double share) {
  return share > 0 && share < 1e-4 ? "<0.01%" : significant(100 * share, 2) + "%";
}

std::string plain_number(double value) {
  if (value == 0) return "0";
  if (!std::isfinite(value)) return "unbounded";
  return value < 1e-3 || value >= 1e6 ? fmt::format("{:.2e}", value) : significant(value);
}

std::string unit_of(const Measure& measure, const std::string& items) {
  const std::string unit = measure.unit;
  return unit == "/s" ? items + unit : unit;
}

std::string with_unit(double value, const std::string& unit) {
  if (unit.empty()) return plain_number(value);
  if (unit == "ms" || value < 999.5 || !std::isfinite(value))
    return plain_number(value) + " " + unit;
  return with_prefix(value) + (unit.starts_with('B') ? "" : " ") + unit;
}

}  // namespace assay
