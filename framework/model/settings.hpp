// The typed settings that identify a case.
#pragma once

#include "model/plugin_info.hpp"

#include <map>
#include <optional>
#include <variant>

namespace assay {

using Value = std::variant<std::int64_t, double, std::string>;
/// Values by parameter name.
using Settings = std::map<std::string, Value>;

/// Returns text that --set reads back as the value. Equal numbers give equal text in either type.
std::string text_of(const Value& value);

/// Converts the text to the parameter's type, or refuses it.
Value parse_value(const ParameterInfo& parameter, const std::string& text);

/// Reads the key=value pairs that an operation gives as a case's label. A key that is not among
/// `parameters` takes its type from the form of its value.
Settings settings_of(const std::string& label, const std::vector<ParameterInfo>& parameters = {});

/// Returns the number, or the product of extents such as 64x32; nothing for other text.
std::optional<double> magnitude_of(const Value& value);

/// Each of `wanted` is key=value[,value...]. Numbers are compared as numbers, so 0.001 is 1e-3.
bool has_settings(const Settings& settings, const std::vector<std::string>& wanted);

/// Matches a variant's name against an operation, a name or a glob. Options at the end of the name
/// count only if the filter has options too.
bool matches(const std::string& filter, const std::string& variant);

}  // namespace assay
