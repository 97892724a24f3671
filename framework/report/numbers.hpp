// Figures as the reader sees them.
#pragma once

#include "analysis/measures.hpp"

namespace assay {

/// 1.5e9 gives 1.5 and " G".
std::pair<double, std::string> split_prefix(double value);

/// "1.50 G".
std::string with_prefix(double value);

std::string percent(double share);

/// Three digits, with an exponent if it is very small or large.
std::string plain_number(double value);

/// "points/s", "B/s", "ms", or nothing.
std::string unit_of(const Measure& measure, const std::string& items);

/// "19.5 GB/s", "1.50 G points/s", "0.091 ms".
std::string with_unit(double value, const std::string& unit);

}  // namespace assay
