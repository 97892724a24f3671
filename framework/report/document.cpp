#include "report/document.hpp"

#include "support/text.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <cctype>

namespace assay {
namespace {

constexpr std::size_t paragraph_columns = 100;

std::size_t width_of(const std::string& utf8) {
  return std::count_if(utf8.begin(), utf8.end(), [](char c) { return (c & 0xc0) != 0x80; });
}

/// A spreadsheet would run text that begins like a formula.
std::string csv_field(const std::string& raw, bool numeric) {
  std::string text = printable(raw);
  if (!numeric && text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",\"") == std::string::npos) return text;
  return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

void remove_empty_columns(Table& table) {
  for (auto column = std::ssize(table.columns) - 1; column >= 0; --column) {
    if (std::any_of(table.rows.begin(), table.rows.end(),
                    [&](const auto& row) { return !row[column].empty(); })) {
      continue;
    }
    table.columns.erase(table.columns.begin() + column);
    for (auto& row : table.rows) row.erase(row.begin() + column);
  }
}

}  // namespace

std::string csv_text(const Table& table) {
  std::vector<std::string> fields;
  for (const Column& column : table.columns) fields.push_back(column.title);
  std::string text = join(fields, ",") + "\n";
  for (const auto& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      fields[i] = csv_field(row[i], table.columns[i].numeric);
    text += join(fields, ",") + "\n";
  }
  return text;
}

void Document::begin_block() {
  if (!text_.empty()) text_ += '\n';
}

std::string Document::escaped(const std::string& text) const {
  std::string safe = printable(text);
  if (!markdown_) return safe;
  const auto is_word = [&](std::size_t i) {
    return i < safe.size() && std::isalnum(static_cast<unsigned char>(safe[i])) != 0;
  };
  std::string marked;
  for (std::size_t i = 0; i < safe.size(); ++i) {
    const bool harmless = safe[i] == '_' && is_word(i - 1) && is_word(i + 1);
    if (!harmless && std::string_view("\\`*_[]<>|&~$#").find(safe[i]) != std::string_view::npos)
      marked += '\\';
    marked += safe[i];
  }
  return marked;
}

void Document::heading(const std::string& text) {
  begin_block();
  text_ += (markdown_ ? "### " : "== ") + escaped(text) + "\n";
}

void Document::paragraph(const std::string& text) {
  begin_block();
  std::string line;
  for (const std::string& word : words(escaped(text))) {
    if (!markdown_ && !line.empty() && width_of(line) + 1 + width_of(word) > paragraph_columns) {
      text_ += line + "\n";
      line.clear();
    }
    line += (line.empty() ? "" : " ") + word;
  }
  text_ += line + "\n";
}

void Document::command(const std::string& text) {
  if (markdown_) begin_block();
  text_ += "    " + printable(text) + "\n";
}

void Document::table(Table table) {
  if (table.rows.empty()) return;
  remove_empty_columns(table);
  std::vector<std::string> titles;
  for (const Column& column : table.columns) titles.push_back(column.title);
  table.rows.insert(table.rows.begin(), titles);

  std::vector<std::size_t> widths(table.columns.size(), 3);
  for (auto& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = escaped(row[i]);
      widths[i] = std::max(widths[i], width_of(row[i]));
    }
  }
  if (markdown_) {
    std::vector<std::string> rule;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      rule.push_back(std::string(widths[i] - 1, '-') + (table.columns[i].numeric ? ":" : "-"));
    }
    table.rows.insert(table.rows.begin() + 1, rule);
  }

  begin_block();
  for (auto& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i].insert(table.columns[i].numeric ? 0 : row[i].size(), widths[i] - width_of(row[i]),
                    ' ');
    }
    text_ += markdown_ ? "| " + join(row, " | ") + " |\n"
                       : boost::trim_right_copy(join(row, "  ")) + "\n";
  }
}

}  // namespace assay
