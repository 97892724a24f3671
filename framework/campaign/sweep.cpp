#include "campaign/sweep.hpp"

#include "io/number.hpp"
#include "support/text.hpp"

#include <assay/error.hpp>

#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace assay {
namespace {

Setting parse_setting(const ParameterInfo& parameter, const std::string& value) {
  Setting setting{.name = parameter.name, .kind = parameter.kind};
  if (parameter.kind == ASSAY_INTEGER) {
    const auto integer = parse_integer(value);
    if (!integer)
      invalid(parameter.name, "=", value, ": needs a whole number, such as 100, 1e8 or 2^30");
    setting.integer = *integer;
  } else if (parameter.kind == ASSAY_REAL) {
    const auto real = parse_real(value);
    if (!real || !std::isfinite(*real))
      invalid(parameter.name, "=", value, ": needs a finite number");
    setting.real = *real;
  } else {
    if (!parameter.choices.empty() && !contains(parameter.choices, value)) {
      unknown(parameter.name, value, parameter.choices);
    }
    setting.text = value;
  }
  return setting;
}

}  // namespace

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (const auto exact = parse_whole(text)) return exact;

  std::optional<double> value = parse_real(text);
  if (text.starts_with("2^")) {
    const std::size_t sign = std::min(text.find_first_of("+-"), text.size());
    const auto power = parse_real(text.substr(2, sign - 2));
    const auto offset = sign == text.size() ? std::optional(0.0) : parse_real(text.substr(sign));
    if (power && offset) value = std::exp2(*power) + *offset;
  }
  // Up to 2^53 a double holds every whole number.
  if (!value || !(std::abs(*value) < 0x1p53) || *value != std::floor(*value)) return std::nullopt;
  return static_cast<std::int64_t>(*value);
}

Sweep parse_sweep(const std::vector<std::string>& assignments) {
  Sweep sweep;
  for (const std::string& text : assignments) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0)
      invalid("'", text, "' is not of the form key=value");
    Assignment assignment{boost::trim_copy(text.substr(0, equals)),
                          split(text.substr(equals + 1), ',')};
    for (std::string& value : assignment.values) boost::trim(value);
    if (contains(assignment.values, "")) invalid("'", text, "' has an empty value");
    for (const std::string& value : std::span(assignment.values).subspan(1)) {
      if (value.size() > 1 && value[0] == '0' &&
          std::isdigit(static_cast<unsigned char>(value[1])) != 0) {
        invalid("'", text, "': a comma begins the next value of a list, and ", value,
                " looks like part of a number; write it as 1000 or 0.05");
      }
    }
    if (find_by_name(sweep, assignment.name) != nullptr) {
      invalid(assignment.name, " is set twice; to sweep it, list the values with commas");
    }
    sweep.push_back(assignment);
  }
  return sweep;
}

Sweep overridden(Sweep base, const Sweep& overrides) {
  std::erase_if(base,
                [&](const Assignment& a) { return find_by_name(overrides, a.name) != nullptr; });
  base.insert(base.end(), overrides.begin(), overrides.end());
  return base;
}

std::vector<std::vector<Setting>> expand(const Sweep& sweep,
                                         const std::vector<ParameterInfo>& parameters,
                                         const std::string& owner) {
  std::vector<std::vector<Setting>> combinations(1);
  for (const Assignment& assignment : sweep) {
    const ParameterInfo* parameter = find_by_name(parameters, assignment.name);
    if (parameter == nullptr) unknown(owner, assignment.name, names_of(parameters));
    if (combinations.size() * assignment.values.size() > most_combinations) {
      invalid("the lists multiply to over ", most_combinations, " combinations");
    }
    std::vector<std::vector<Setting>> longer;
    for (const std::vector<Setting>& combination : combinations) {
      for (const std::string& value : assignment.values) {
        longer.emplace_back(combination).push_back(parse_setting(*parameter, value));
      }
    }
    combinations = std::move(longer);
  }
  return combinations;
}

}  // namespace assay
