// Formats numbers for reports.
#pragma once

#include "analysis/measures.hpp"

namespace assay {

/// Splits off an SI prefix: 1.5e9 gives 1.5 and " G".
std::pair<double, std::string> split_prefix(double value);

/// Returns text such as "1.50 G".
std::string with_prefix(double value);

std::string percent(double share);

/// Prints three significant digits, with an exponent if the value is very small or large.
std::string plain_number(double value);

/// Returns a unit such as "points/s", "B/s" or "ms", or an empty string.
std::string unit_of(const Measure& measure, const std::string& items);

/// Returns text such as "19.5 GB/s", "1.50 G points/s" or "0.091 ms".
std::string with_unit(double value, const std::string& unit);

}  // namespace assay
