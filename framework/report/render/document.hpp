// Headings, paragraphs and tables, written for a terminal, as Markdown, HTML or CSV. All text is
// escaped for the chosen format.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace assay {

enum class Format { table, json, csv, markdown, junit, html };

struct Column {
  std::string title;
  bool numeric = false;
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;
  bool essential = false;  ///< The table is never collapsed, however long it is.
  /// For HTML, the style sheet's class for a cell, by its row and column.
  std::map<std::pair<std::size_t, std::size_t>, std::string> styles;

  /// Gives a class to a cell of the last row.
  void style(std::size_t column, std::string name) {
    styles[{rows.size() - 1, column}] = std::move(name);
  }
};

enum class Tone { good, plain, doubtful, bad };

/// Returns the style sheet's class for a tone.
const char* class_of(Tone tone);

/// An answer in one line, and its grounds.
struct Statement {
  Tone tone = Tone::plain;
  std::string label;  ///< The answer in capitals, such as "KEEP" or "NO REGRESSION", if it has one.
  std::string claim;  ///< The rest of the line.
  std::vector<std::string> details;

  std::string headline() const { return label.empty() ? claim : label + " " + claim; }
  std::string text() const;
};

std::string csv_text(const Table& table);

class Document {
 public:
  explicit Document(Format format) : format_(format) {}

  bool is_page() const { return format_ == Format::markdown || format_ == Format::html; }

  void title(const std::string& text);
  /// A paragraph that stands out.
  void lead(const std::string& text);
  void statement(const Statement& statement);
  void heading(const std::string& text);
  void paragraph(const std::string& text);
  /// A command is never wrapped, so that it can be copied.
  void command(const std::string& text);
  /// Lines that keep their breaks and indentation.
  void listing(const std::string& text);
  /// A column with no text in any row is left out. On a page, a long table is collapsed.
  void table(Table table);
  /// Figures appear only in HTML.
  void figure(const std::string& svg);

  std::string text() const;

 private:
  void begin_block();
  std::string escaped(const std::string& text) const;
  void wrapped(const std::string& text, const std::string& first_indent, const std::string& indent);
  void aligned_table(Table table);
  void html_table(const Table& table);

  Format format_;
  std::string title_ = "Assay";
  std::string text_;
};

}  // namespace assay
