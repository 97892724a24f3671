// Headings, paragraphs and tables, written for a terminal, as Markdown, HTML or CSV. All text is
// escaped for the chosen format.
#pragma once

#include <string>
#include <vector>

namespace assay {

enum class Format { table, json, csv, markdown, html };

struct Column {
  std::string title;
  bool numeric = false;
  bool shaded = false;  ///< In HTML, cells are shaded more strongly the closer they are to 1.
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;
  bool essential = false;  ///< The table is never collapsed, however long it is.
};

std::string csv_text(const Table& table);

class Document {
 public:
  explicit Document(Format format) : format_(format) {}

  /// A page is read from its top, and a terminal from its last line.
  bool is_page() const { return format_ == Format::markdown || format_ == Format::html; }

  void title(const std::string& text);
  /// A paragraph that stands out.
  void lead(const std::string& text);
  void heading(const std::string& text);
  void paragraph(const std::string& text);
  /// A command is never wrapped, so that it can be copied.
  void command(const std::string& text);
  /// A column with no text in any row is left out. On a page, a long table is collapsed.
  void table(Table table);
  /// Figures appear only in HTML.
  void figure(const std::string& svg);

  std::string text() const;

 private:
  void begin_block();
  std::string escaped(const std::string& text) const;
  void aligned_table(Table table);
  void html_table(const Table& table);

  Format format_;
  std::string title_ = "Assay";
  std::string text_;
};

}  // namespace assay
