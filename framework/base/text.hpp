// Helpers that split, join and format text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// Keeps empty pieces.
std::vector<std::string> split(std::string_view text, char separator);

/// Splits the text at runs of white space.
std::vector<std::string> words(std::string_view text);

std::string_view trimmed(std::string_view text);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// Returns "a", "a and b" or "a, b and c".
std::string in_prose(const std::vector<std::string>& items);

/// Returns, for example, "1 case" or "2 cases".
std::string counted(std::size_t count, std::string_view noun);

/// Throws for an unknown `name`, suggesting the nearest of `known`, or all if none is near.
[[noreturn]] void unknown(std::string_view what, std::string_view name,
                          const std::vector<std::string>& known);

/// Escapes control characters, so that untrusted text cannot control a terminal.
std::string printable(std::string_view text);

std::string shell_quoted(std::string_view text);

/// Returns, for example, "512 B" or "1.50 GiB".
std::string human_bytes(std::uint64_t bytes);

/// Formats with at least `digits` significant digits and no exponent.
std::string significant(double value, int digits = 3);

template <class Range, class Value>
bool contains(const Range& range, const Value& value) {
  for (const auto& item : range) {
    if (item == value) return true;
  }
  return false;
}

}  // namespace assay
