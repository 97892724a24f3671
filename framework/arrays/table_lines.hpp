// Splits the text of a table into lines and fields.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace assay {

/// Returns the separator of the last line with a digit, as titles come first. ' ' is white space.
char separator_of(std::string_view text);

/// Steps through the lines that are not comments.
class TableLines {
 public:
  TableLines(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  bool next();

  /// Line numbers start at 1, and count comment lines too.
  std::size_t number() const { return number_; }
  /// Fields are trimmed and unquoted, and a blank line has none. If white space is the separator,
  /// each tab ends a field.
  const std::vector<std::string_view>& fields() const { return fields_; }
  std::string_view text() const { return line_; }

 private:
  void cut();

  std::string_view rest_;
  char separator_;
  std::string_view line_;
  std::size_t number_ = 0;
  std::vector<std::string_view> fields_;
};

}  // namespace assay
