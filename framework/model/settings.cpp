#include "model/settings.hpp"

#include "base/number.hpp"
#include "base/text.hpp"

#include <assay/error.hpp>

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

Value inferred(const std::string& text) {
  if (const auto whole = parse_integer(text)) return *whole;
  if (const auto real = parse_real(text); real && std::isfinite(*real)) return *real;
  return text;
}

/// Returns the parts of a value such as 64x2^6, each in the form that text_of gives.
std::vector<std::string> extents_of(const std::string& text) {
  std::vector<std::string> parts = split(text, 'x');
  for (std::string& part : parts) part = text_of(inferred(part));
  return parts;
}

}  // namespace

std::string text_of(const Value& value) {
  const double* real = std::get_if<double>(&value);
  if (real != nullptr && std::abs(*real) < 0x1p63 && *real == std::floor(*real))
    return std::to_string(static_cast<std::int64_t>(*real));
  return std::visit([](const auto& held) { return fmt::to_string(held); }, value);
}

Value parse_value(const ParameterInfo& parameter, const std::string& text) {
  if (parameter.kind == ASSAY_INTEGER) {
    if (const auto integer = parse_integer(text)) return *integer;
    invalid(parameter.name, "=", text, ": needs a whole number, such as 100, 1e8 or 2^30");
  }
  if (parameter.kind == ASSAY_REAL) {
    if (const auto real = parse_real(text); real && std::isfinite(*real)) return *real;
    invalid(parameter.name, "=", text, ": needs a finite number");
  }
  if (!parameter.choices.empty() && !contains(parameter.choices, text))
    unknown(parameter.name, text, parameter.choices);
  return text;
}

Settings settings_of(const std::string& label, const std::vector<ParameterInfo>& parameters) {
  Settings settings;
  for (const std::string& pair : words(label)) {
    const std::string key = pair.substr(0, pair.find('='));
    const std::string text = pair.substr(std::min(key.size() + 1, pair.size()));
    const ParameterInfo* parameter = find_by_name(parameters, key);
    const std::int32_t kind = parameter != nullptr ? parameter->kind : ASSAY_INTEGER;
    Value& value = settings[key] = kind == ASSAY_TEXT ? text : inferred(text);
    if (const auto* whole = std::get_if<std::int64_t>(&value); whole && kind == ASSAY_REAL)
      value = static_cast<double>(*whole);
  }
  return settings;
}

std::optional<double> magnitude_of(const Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  double product = 1;
  for (const std::string& extent : extents_of(text_of(value))) {
    const auto number = parse_real(extent);
    if (!number) return std::nullopt;
    product *= *number;
  }
  return product;
}

bool has_settings(const Settings& settings, const std::vector<std::string>& wanted) {
  return std::ranges::all_of(wanted, [&](const std::string& list) {
    const std::size_t equals = list.find('=');
    const auto held = settings.find(list.substr(0, equals));
    return held != settings.end() &&
           std::ranges::any_of(split(list.substr(equals + 1), ','), [&](const std::string& text) {
             return extents_of(text) == extents_of(text_of(held->second));
           });
  });
}

bool matches(const std::string& filter, const std::string& variant) {
  const std::string name = contains(filter, ':') ? variant : variant.substr(0, variant.find(':'));
  return name.starts_with(filter + "/") || fnmatch(filter.c_str(), name.c_str(), 0) == 0;
}

}  // namespace assay
