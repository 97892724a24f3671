#include "arrays/table_lines.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr auto npos = std::string_view::npos;

/// A comment starts a line or follows a space. A spreadsheet's #N/A is a field, and so an error.
std::size_t comment_in(std::string_view line) {
  constexpr std::string_view errors[] = {"#N/A",  "#DIV/0", "#VALUE!", "#REF!",
                                         "#NUM!", "#NAME?", "#NULL!"};
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view rest = line.substr(i);
    if (rest[0] != '#' && rest[0] != '%' && rest[0] != '!' && !rest.starts_with("//")) continue;
    if (i > 0 && line[i - 1] != ' ' && line[i - 1] != '\t') continue;
    if (std::ranges::none_of(errors, [&](auto error) { return rest.starts_with(error); })) return i;
  }
  return npos;
}

/// Calls `take` with each piece between the separators that are outside quotes and brackets.
template <class Take>
void for_each_piece(std::string_view text, char separator, Take take) {
  char closer = 0;
  std::size_t begin = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (closer != 0) {
      if (c == closer) closer = 0;
    } else if (c == '"' || c == '(') {
      closer = c == '(' ? ')' : c;
    } else if (c == separator) {
      take(text.substr(begin, i - begin));
      begin = i + 1;
    }
  }
  take(text.substr(begin));
}

std::size_t count_outside(std::string_view text, char separator) {
  std::size_t pieces = 0;
  for_each_piece(text, separator, [&](std::string_view /*piece*/) { ++pieces; });
  return pieces - 1;
}

char separator_in(std::string_view line) {
  for (const char certain : {';', '|'}) {
    if (count_outside(line, certain) > 0) return certain;
  }
  if (count_outside(line, ',') == 0) return ' ';
  // In "1,5 2,5" the commas are decimal; in "1, 5" and "1.0,2.0" they separate.
  const std::vector<std::string> pieces = words(line);
  const bool decimal = pieces.size() > 1 && std::ranges::all_of(pieces, [](auto& p) {
                         return !p.starts_with(',') && !p.ends_with(',') &&
                                std::ranges::count(p, ',') <= 1 && !contains(p, '(');
                       });
  return decimal ? ' ' : ',';
}

}  // namespace

char separator_of(std::string_view text) {
  while (!text.empty()) {
    const std::size_t begin = text.rfind('\n') + 1;
    std::string_view line = text.substr(begin);
    line = line.substr(0, comment_in(line));
    if (line.find_first_of("0123456789") != npos) return separator_in(line);
    text = text.substr(0, begin == 0 ? 0 : begin - 1);
  }
  return ' ';
}

bool TableLines::next() {
  while (!rest_.empty()) {
    line_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line_.size() + 1, rest_.size()));
    ++number_;
    const std::size_t comment = comment_in(line_);
    line_ = line_.substr(0, comment);
    if (comment != npos && trimmed(line_).empty()) continue;
    cut();
    return true;
  }
  return false;
}

void TableLines::cut() {
  fields_.clear();
  if (line_.find_first_not_of(separator_ == ' ' ? " \f\v" : " \t\f\v") == npos) return;
  const auto add = [&](std::string_view field) {
    field = trimmed(field);
    const bool quoted = field.size() >= 2 && field.front() == '"' && field.back() == '"';
    fields_.push_back(quoted ? trimmed(field.substr(1, field.size() - 2)) : field);
  };
  if (separator_ != ' ') return for_each_piece(line_, separator_, add);
  for_each_piece(line_, '\t', [&](std::string_view cell) {
    if (trimmed(cell).empty()) return add(cell);
    for_each_piece(cell, ' ', [&](std::string_view word) {
      if (!word.empty()) add(word);
    });
  });
}

}  // namespace assay
