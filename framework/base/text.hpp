// Small pieces of text handling.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// Keeps empty pieces.
std::vector<std::string> split(std::string_view text, char separator);

/// The pieces between runs of white space.
std::vector<std::string> words(std::string_view text);

/// Without the white space at either end.
std::string_view trimmed(std::string_view text);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// "a", "a and b", "a, b and c".
std::string in_prose(const std::vector<std::string>& items);

/// "1 case", "2 cases".
std::string counted(std::size_t count, std::string_view noun);

/// Refuses `name`, and offers the nearest of `known` or, if none is near, all of them.
[[noreturn]] void unknown(std::string_view what, std::string_view name,
                          const std::vector<std::string>& known);

/// With control characters written as escapes, so that foreign text cannot drive a terminal.
std::string printable(std::string_view text);

/// As one word of a POSIX shell.
std::string shell_quoted(std::string_view text);

/// "512 B", "1.50 GiB".
std::string human_bytes(std::uint64_t bytes);

/// At least `digits` significant digits, with no exponent.
std::string significant(double value, int digits = 3);

template <class Range, class Value>
bool contains(const Range& range, const Value& value) {
  for (const auto& item : range) {
    if (item == value) return true;
  }
  return false;
}

}  // namespace assay
