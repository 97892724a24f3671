#include "base/text.hpp"

#include <assay/error.hpp>

#include <fmt/format.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace assay {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

/// The typed name may omit its operation, be a prefix of the known name, or extend that name.
std::size_t typo_distance(std::string_view typed, std::string_view known) {
  if (typed.find('/') == std::string_view::npos) known.remove_prefix(known.find('/') + 1);
  const std::size_t distance = edit_distance(typed, known);
  const bool prefix = std::min(typed.size(), known.size()) >= 3 &&
                      contains(typed, '/') == contains(known, '/') &&
                      (typed.starts_with(known) || known.starts_with(typed));
  return prefix ? std::min<std::size_t>(distance, 2) : distance;
}

}  // namespace

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    pieces.emplace_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return pieces;
}

std::vector<std::string> words(std::string_view text) {
  constexpr std::string_view space = " \t\n\v\f\r";
  std::vector<std::string> found;
  for (std::size_t begin = 0, end = 0; (begin = text.find_first_not_of(space, end)) != text.npos;) {
    end = std::min(text.find_first_of(space, begin), text.size());
    found.emplace_back(text.substr(begin, end - begin));
  }
  return found;
}

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  return fmt::to_string(fmt::join(pieces, separator));
}

std::string in_prose(const std::vector<std::string>& items) {
  if (items.size() < 2) return join(items, "");
  return join({items.begin(), items.end() - 1}, ", ") + " and " + items.back();
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void unknown(std::string_view what, std::string_view name, const std::vector<std::string>& known) {
  const std::string subject = fmt::format("unknown {} '{}'", what, name);
  if (known.empty()) invalid(subject, "; there are none");
  const std::string typed = boost::to_lower_copy(std::string(name.substr(0, 200)));
  const std::string& nearest =
      *std::min_element(known.begin(), known.end(), [&](const auto& a, const auto& b) {
        return typo_distance(typed, a) < typo_distance(typed, b);
      });
  // A variant's bare name can be that of several operations' variants.
  std::vector<std::string> exact;
  for (const std::string& one : known) {
    if (typo_distance(typed, one) == 0) exact.push_back(one);
  }
  if (exact.size() > 1) invalid(subject, "; did you mean '", join(exact, "' or '"), "'?");
  if (typo_distance(typed, nearest) <= std::max<std::size_t>(2, typed.size() / 3)) {
    invalid(subject, "; did you mean '", nearest, "'?");
  }
  invalid(subject, "; the choices are ", in_prose(known));
}

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);
    if (byte < 0x20 || byte == 0x7f) {
      safe += fmt::format("\\x{:02x}", byte);
    } else if (byte == 0xc2 && next >= 0x80 && next < 0xa0) {  // This is a C1 control in UTF-8.
      safe += fmt::format("\\u{:04x}", next);
      ++i;
    } else {
      safe += text[i];
    }
  }
  return safe;
}

std::string shell_quoted(std::string_view text) {
  const bool plain = !text.empty() && std::all_of(text.begin(), text.end(), [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+=/.,:@%").find(static_cast<char>(c)) != std::string_view::npos;
  });
  if (plain) return std::string(text);
  return "'" + boost::replace_all_copy(std::string(text), "'", "'\\''") + "'";
}

std::string human_bytes(std::uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  auto value = static_cast<double>(bytes) / 1024;
  const char* prefix = "KMGTPE";
  for (; value >= 1024; value /= 1024) ++prefix;
  return fmt::format("{} {}iB", significant(value), *prefix);
}

std::string significant(double value, int digits) {
  if (value == 0 || !std::isfinite(value)) return fmt::format("{:.0f}", value);
  const int whole_digits = static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1;
  return fmt::format("{:.{}f}", value, std::max(0, digits - whole_digits));
}

}  // namespace assay
