#include "base/number.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

namespace assay {
namespace {

constexpr auto npos = std::string_view::npos;

std::optional<double> parse_plain(std::string_view text) {
  double value = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (end != last || error == std::errc::invalid_argument) return std::nullopt;
  if (error == std::errc::result_out_of_range) {
    const bool tiny =
        text.find('-', 1) != npos ||
        (text.find_first_of("eE") == npos && text.find('.') < text.find_first_of("123456789"));
    return std::copysign(tiny ? 0 : HUGE_VAL, text[0] == '-' ? -1.0 : 1.0);
  }
  return value;
}

std::optional<std::complex<double>> joined(std::optional<double> re, std::optional<double> im) {
  if (!re || !im) return std::nullopt;
  return std::complex(*re, *im);
}

}  // namespace

std::optional<double> parse_real(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if (const auto value = parse_plain(text)) return value;

  thread_local std::string plain;  // The buffer is reused between calls.
  plain = text;
  for (char& c : plain) c = c == 'd' || c == 'D' ? 'e' : c;
  if (const auto value = parse_plain(plain)) return value;

  // Fortran drops the letter of an exponent that has three digits.
  const std::size_t sign = plain.find_last_of("+-");
  if (sign != npos && sign + 4 == plain.size() && plain.find('.') < sign &&
      plain.find_first_of("eE") == npos) {
    plain.insert(sign, "e");
  }
  return parse_plain(plain);
}

std::optional<std::complex<double>> parse_complex(std::string_view text) {
  if (text.starts_with('(') && text.ends_with(')')) {
    text = text.substr(1, text.size() - 2);
    if (const std::size_t comma = text.find(','); comma != npos) {
      return joined(parse_real(trimmed(text.substr(0, comma))),
                    parse_real(trimmed(text.substr(comma + 1))));
    }
  }
  if (!text.ends_with('j') && !text.ends_with('i')) return std::nullopt;
  text.remove_suffix(1);

  std::size_t sign = text.find_last_of("+-");
  if (sign != npos && sign > 0 && (text[sign - 1] == 'e' || text[sign - 1] == 'E')) {
    sign = text.find_last_of("+-", sign - 1);
  }
  if (sign == npos) sign = 0;
  std::string_view first = text.substr(0, sign);
  if (first.ends_with('+')) first.remove_suffix(1);  // Old NumPy wrote 1+-2j.
  return joined(first.empty() ? 0.0 : parse_real(first), parse_real(text.substr(sign)));
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t value = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  return end == last && error == std::errc{} ? std::optional(value) : std::nullopt;
}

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

}  // namespace assay
