// Headings, paragraphs and tables, written for a terminal, as Markdown or as CSV. Whatever text is
// put in stays text in each.
#pragma once

#include <string>
#include <vector>

namespace assay {

enum class Format { table, json, csv, markdown };

struct Column {
  std::string title;
  bool numeric = false;
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;
};

std::string csv_text(const Table& table);

class Document {
 public:
  explicit Document(bool markdown) : markdown_(markdown) {}

  void heading(const std::string& text);
  void paragraph(const std::string& text);
  /// To be copied whole: never wrapped.
  void command(const std::string& text);
  /// A column with no text in any row is left out.
  void table(Table table);

  const std::string& text() const { return text_; }

 private:
  void begin_block();
  std::string escaped(const std::string& text) const;

  bool markdown_;
  std::string text_;
};

}  // namespace assay
