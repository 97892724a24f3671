#include "runner/plan/large_coverage.hpp"

#include "base/number.hpp"
#include "base/text.hpp"

#include <assay/portable.hpp>

#include <bit>
#include <cmath>

namespace assay {
namespace {

/// Whole numbers from 4 up are alike within a factor of 8.
std::string class_of(std::int64_t number) {
  if (number < 4) return std::to_string(number);
  return concat("2^", 3 * (std::bit_width(static_cast<std::uint64_t>(number)) / 3));
}

/// Each parameter has about the same weight in all, which its values share.
using Weighted = std::map<std::string, int>;
constexpr int whole_weight = 60;

Weighted large_pairs(const OperationInfo& operation, const CaseResult& drawn) {
  std::vector<std::string> sizes;
  const auto add_size = [&](const std::string& name, double size) {
    for (int bits = LargeCoverage::min_bits;
         bits <= LargeCoverage::max_bits && size > std::ldexp(1, bits); ++bits)
      sizes.push_back(concat(name, ">2^", bits, " "));
  };
  add_size("", drawn.work.items);

  Weighted values;
  for (const ParameterInfo& parameter : operation.parameters) {
    const auto found = drawn.settings.find(parameter.name);
    if (found == drawn.settings.end()) {
      values[parameter.name + " is unset"] = whole_weight / 4;
    } else if (!parameter.choices.empty()) {
      values[parameter.name + "=" + text_of(found->second)] =
          ceil_div(whole_weight, static_cast<int>(parameter.choices.size()));
    } else if (parameter.kind == ASSAY_REAL) {
      values[parameter.name + " is set"] = whole_weight / 4;
    } else {
      const std::vector<std::string> extents = split(text_of(found->second), 'x');
      for (std::size_t i = 0; i < extents.size(); ++i) {
        const std::string axis = concat(parameter.name, i, "/", extents.size());
        const auto size = parse_integer(extents[i]);
        values[axis + (size ? "=" + class_of(*size) : " is set")] = whole_weight / 4;
        add_size(axis, static_cast<double>(size.value_or(0)));
      }
    }
  }

  Weighted pairs;
  for (const std::string& size : sizes) {
    for (const auto& [value, weight] : values) pairs[size + value] = weight;
  }
  return pairs;
}

}  // namespace

int LargeCoverage::gain(const OperationInfo& operation, const CaseResult& drawn) const {
  int total = 0;
  for (const auto& [pair, weight] : large_pairs(operation, drawn))
    total += pairs_.contains(pair) ? 0 : weight;
  return total;
}

void LargeCoverage::add(const OperationInfo& operation, const CaseResult& drawn) {
  for (const auto& [pair, weight] : large_pairs(operation, drawn)) pairs_.insert(pair);
}

}  // namespace assay
