// Cuts the text of a table into lines and fields.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace assay {

/// That of the last line with a digit, since titles come first. A blank stands for white space.
char separator_of(std::string_view text);

/// Steps through the lines that are not comments.
class TableLines {
 public:
  TableLines(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  bool next();

  /// Counted from 1, over all lines.
  std::size_t number() const { return number_; }
  /// Without quotes and blanks; none for a blank line. Among white space, each tab ends a field.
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
