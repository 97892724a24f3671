#include "report/render/document.hpp"

#include "base/text.hpp"
#include "report/render/markup.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <utility>

namespace assay {
namespace {

constexpr std::size_t paragraph_columns = 100;
constexpr std::size_t html_open_rows = 40;
constexpr std::size_t markdown_open_rows = 12;
/// GitHub limits a comment to 65,536 characters.
constexpr std::size_t max_markdown_rows = 60;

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

std::string cell_tag(const Table& table, std::size_t row, std::size_t column) {
  const auto style = table.styles.find({row, column});
  const std::string classes = join(words((table.columns[column].numeric ? "n " : "") +
                                         (style != table.styles.end() ? style->second : "")),
                                   " ");
  return classes.empty() ? "<td>" : "<td class=\"" + classes + "\">";
}

void remove_empty_columns(Table& table) {
  for (auto column = std::ssize(table.columns) - 1; column >= 0; --column) {
    if (std::any_of(table.rows.begin(), table.rows.end(),
                    [&](const auto& row) { return !row[column].empty(); })) {
      continue;
    }
    table.columns.erase(table.columns.begin() + column);
    for (auto& row : table.rows) row.erase(row.begin() + column);
    for (const auto& [cell, style] : std::exchange(table.styles, {})) {
      if (std::cmp_not_equal(cell.second, column))
        table.styles[{cell.first, cell.second - (std::cmp_greater(cell.second, column) ? 1 : 0)}] =
            style;
    }
  }
}

}  // namespace

std::string csv_text(const Table& table) {
  std::vector<std::string> fields;
  fields.reserve(table.columns.size());
  for (const Column& column : table.columns) fields.push_back(column.title);
  std::string text = join(fields, ",") + "\n";
  for (const auto& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      fields[i] = csv_field(row[i], table.columns[i].numeric);
    text += join(fields, ",") + "\n";
  }
  return text;
}

const char* class_of(Tone tone) {
  constexpr const char* names[] = {"good", "plain", "doubtful", "bad"};
  return names[static_cast<int>(tone)];
}

std::string Statement::text() const {
  return join(words(headline() + " " + join(details, " ")), " ");
}

void Document::begin_block() {
  if (!text_.empty()) text_ += '\n';
}

std::string Document::escaped(const std::string& text) const {
  if (format_ == Format::html) return xml_escaped(text);
  return format_ == Format::markdown ? markdown_escaped(text) : printable(text);
}

std::string Document::text() const {
  if (format_ == Format::html) return html_page(title_, text_);
  return text_;
}

void Document::title(const std::string& text) {
  title_ = text;
  if (!is_page()) return paragraph(text);
  begin_block();
  text_ +=
      format_ == Format::html ? "<h1>" + escaped(text) + "</h1>\n" : "## " + escaped(text) + "\n";
}

void Document::lead(const std::string& text) {
  if (text.empty()) return;
  if (!is_page()) return paragraph(text);
  begin_block();
  text_ += format_ == Format::html ? "<p class=\"lead\">" + escaped(text) + "</p>\n"
                                   : "> " + escaped(text) + "\n";
}

void Document::heading(const std::string& text) {
  begin_block();
  text_ += format_ == Format::html ? "<h2>" + escaped(text) + "</h2>\n"
                                   : (is_page() ? "### " : "== ") + escaped(text) + "\n";
}

void Document::statement(const Statement& statement) {
  begin_block();
  if (format_ == Format::html) {
    text_ += std::string("<div class=\"lead ") + class_of(statement.tone) + "\"><b>" +
             escaped(statement.headline()) + "</b>";
    for (const std::string& detail : statement.details) text_ += "\n<p>" + escaped(detail) + "</p>";
    text_ += "</div>\n";
    return;
  }
  wrapped(statement.headline(), is_page() ? "> " : "", "    ");
  for (const std::string& detail : statement.details)
    wrapped(detail, is_page() ? "> - " : "  ", "    ");
}

void Document::wrapped(const std::string& text, const std::string& first_indent,
                       const std::string& indent) {
  std::string line = first_indent;
  bool has_word = false;
  for (const std::string& word : words(escaped(join(words(text), " ")))) {
    if (!is_page() && has_word && width_of(line) + 1 + width_of(word) > paragraph_columns) {
      text_ += std::exchange(line, indent) + "\n";
      has_word = false;
    }
    line += (std::exchange(has_word, true) ? " " : "") + word;
  }
  text_ += line + (format_ == Format::html ? "</p>\n" : "\n");
}

void Document::paragraph(const std::string& text) {
  begin_block();
  wrapped(text, format_ == Format::html ? "<p>" : "", "");
}

void Document::command(const std::string& text) {
  if (is_page()) begin_block();
  text_ += format_ == Format::html ? "<pre>" + escaped(text) + "</pre>\n"
                                   : "    " + printable(text) + "\n";
}

void Document::listing(const std::string& text) {
  begin_block();
  std::vector<std::string> lines = split(text, '\n');
  for (std::string& line : lines)
    line = format_ == Format::html ? escaped(line) : "    " + printable(line);
  text_ +=
      format_ == Format::html ? "<pre>" + join(lines, "\n") + "</pre>\n" : join(lines, "\n") + "\n";
}

void Document::figure(const std::string& svg) {
  if (format_ == Format::html) text_ += svg;
}

void Document::table(Table table) {
  if (table.rows.empty()) return;
  remove_empty_columns(table);
  const std::size_t count = table.rows.size();
  const bool folded = is_page() && !table.essential &&
                      count > (format_ == Format::html ? html_open_rows : markdown_open_rows);
  const bool cut = folded && format_ == Format::markdown && count > max_markdown_rows;
  if (cut) table.rows.resize(max_markdown_rows);

  if (folded) text_ += "\n<details><summary>" + counted(count, "row") + "</summary>\n";
  if (format_ == Format::html) {
    html_table(table);
  } else {
    aligned_table(std::move(table));
  }
  if (cut)
    paragraph("And " + std::to_string(count - max_markdown_rows) + " more, which --html shows.");
  if (folded) text_ += "\n</details>\n";
}

void Document::html_table(const Table& table) {
  text_ += "<div class=\"table\"><table>\n<tr>";
  for (const Column& column : table.columns) {
    // A variant's name may wrap, so that one column per variant still fits the page.
    const std::string title = boost::replace_all_copy(escaped(column.title), "_", "_<wbr>");
    text_ += (column.numeric ? "<th class=\"n\">" : "<th>") + title + "</th>";
  }
  for (const auto& row : table.rows) {
    text_ += "\n<tr>";
    for (std::size_t i = 0; i < row.size(); ++i)
      text_ += cell_tag(table, &row - table.rows.data(), i) + escaped(row[i]) + "</td>";
  }
  text_ += "\n</table></div>\n";
}

void Document::aligned_table(Table table) {
  const bool markdown = format_ == Format::markdown;
  std::vector<std::string> titles;
  titles.reserve(table.columns.size());
  for (const Column& column : table.columns) titles.push_back(column.title);
  table.rows.insert(table.rows.begin(), titles);

  std::vector<std::size_t> widths(table.columns.size(), 3);
  for (auto& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = escaped(row[i]);
      widths[i] = std::max(widths[i], width_of(row[i]));
    }
  }
  if (markdown) {
    std::vector<std::string> rule;
    rule.reserve(widths.size());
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
    text_ += markdown ? "| " + join(row, " | ") + " |\n"
                      : boost::trim_right_copy(join(row, "  ")) + "\n";
  }
}

}  // namespace assay
