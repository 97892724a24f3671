// Parses a text table of numbers by the rules in docs/files.md. Ambiguous input is rejected with a
// message that says how to fix it.
#include "arrays/formats.hpp"
#include "arrays/numbers.hpp"
#include "arrays/table_lines.hpp"
#include "base/files.hpp"
#include "base/number.hpp"
#include "base/text.hpp"

#include <assay/error.hpp>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <span>

namespace assay {
namespace {

using Fields = std::vector<std::string_view>;

struct Line {
  std::size_t number = 0;
  Fields fields;
};

Fields filled(Fields fields) {
  std::erase(fields, "");
  return fields;
}

std::string with_point(std::string_view field) {
  std::string plain(field);
  if (!parse_complex(field)) std::ranges::replace(plain, ',', '.');
  return plain;
}

bool is_number(std::string_view field) {
  return parse_real(with_point(field)) || parse_complex(with_point(field));
}

/// Accepts a number, a mistyped number or a placeholder, but not a word or a line of dashes.
bool is_data(std::string_view field) {
  const std::string word = boost::to_lower_copy(std::string(field));
  if (is_number(field) || contains(words("na n/a null none missing"), word)) return true;
  if (contains(word, ' ') || (word.size() > 2 && word.find_first_not_of("-=") == word.npos))
    return false;
  const bool full_width = word >= "\uff0b" && word < "\uff1a";  // Digits, signs and the point.
  return full_width || word.find_first_of("0123456789+-.#*?<>$") == 0;
}

/// Returns true for a field such as 12,500, whose mark could be a decimal or thousands separator.
bool could_be_grouped(std::string_view field, char mark) {
  field.remove_prefix(field.find_first_of("+-") == 0 ? 1 : 0);
  const std::size_t at = field.find(mark);
  return at >= 1 && at <= 3 && field.size() == at + 4 && field[0] != '0' &&
         parse_whole(field.substr(at + 1));
}

class TableParser {
 public:
  TableParser(std::string_view text, const ReadOptions& options)
      : options_(options),
        separator_(separator_of(text)),
        is_csv_(contains(words(".csv .tsv"), extension_of(options.name))),
        lines_(text, separator_),
        could_be_one_column_(separator_ == ',' && !has(ASSAY_TEXT_IS_MATRIX)) {}

  Array parse() {
    skip_heading();
    skip_row_count();
    first_ = {lines_.number(), lines_.fields()};
    first_has_tab_ = contains(lines_.text(), '\t');
    columns_ = filled(first_.fields).size();
    check_heading();
    find_index_column();
    // Under a header that names every column, the data begins at once.
    if (!heading_.empty() && filled(heading_.back().fields).size() == columns_) {
      for (const Line& line : empty_after_heading_) note_empty_row(line.number, line.fields);
    }
    do {
      read_row();
    } while (lines_.next());
    if (stated_.number != 0 && parse_whole(stated_.fields[0]) != std::int64_t(rows_))
      refuse(stated_.number, "says that ", stated_.fields[0], " rows follow, but there are ",
             rows_);
    check_marks();
    check_first_row();

    Array array = numbers_.take(columns_ - (has_index_ ? 1 : 0));
    array.note = concat("read ", shape_text(array.shape), " numbers",
                        comma_.line != 0 ? " with decimal commas" : "",
                        skipped_.empty() ? "" : ", and skipped " + in_prose(skipped_));
    return array;
  }

 private:
  /// Tracks the numbers that use one decimal mark, either the point or the comma.
  struct Mark {
    std::size_t line = 0;  ///< This is the line of the first such number.
    std::string_view first;
    bool could_group = true;  ///< The mark could be a thousands separator in all of them.
  };

  template <class... Parts>
  [[noreturn]] void refuse(std::size_t line, const Parts&... parts) const {
    invalid(options_.name, ", line ", line, ": ", parts...);
  }

  bool has(std::uint64_t form) const { return (options_.text_form & form) != 0; }
  std::string flag(const char* answer) const { return options_.header_flag + answer; }

  /// Stops at the first data row. A pandas header has an empty index name, then columns 0, 1, 2.
  void skip_heading() {
    while (lines_.next()) {
      const Fields fields = filled(lines_.fields());
      if (fields.empty()) {
        empty_after_heading_.push_back({lines_.number(), lines_.fields()});
        continue;
      }
      const bool numbered =
          lines_.fields()[0].empty() && counts_from_zero(fields) && !next_is_indented();
      const bool is_header = heading_.empty() && (options_.header == "yes" || numbered);
      if (options_.header == "no" || (!is_header && std::ranges::all_of(fields, is_number))) return;
      heading_.push_back({lines_.number(), lines_.fields()});
      empty_after_heading_.clear();
      trusted_lines_ += is_header ? 1 : 0;
    }
    // An empty file is more often a failed export than an empty array.
    const Fields last = heading_.empty() ? Fields{} : filled(heading_.back().fields);
    const auto word = std::ranges::find_if_not(last, is_number);
    if (word == last.end())
      invalid(options_.name, " is empty; save an array of no elements as .npy");
    invalid(options_.name, " has no row of numbers alone: its last line, ", heading_.back().number,
            ", has '", word->substr(0, 40), "'");
  }

  bool next_is_indented() const {
    TableLines after = lines_;
    return !after.next() || after.fields().empty() || after.fields()[0].empty();
  }

  static bool counts_from_zero(const Fields& fields) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i] != std::to_string(i)) return false;
    }
    return true;
  }

  /// Fortran programs write the number of rows, and then the rows, numbered from 1.
  void skip_row_count() {
    const Fields alone = filled(lines_.fields());
    TableLines after = lines_;
    if (alone.size() != 1 || !after.next()) return;
    const Fields row = filled(after.fields());
    if (row.size() < 3 || row[0] != "1") return;
    stated_ = {lines_.number(), alone};
    skipped_.push_back(concat("the count of rows on line ", stated_.number));
    lines_ = after;
  }

  /// Rejects a skipped line that may be data with a typo, and a header with axes out of order.
  void check_heading() {
    if (heading_.empty()) return;
    for (const Line& line : std::span(heading_).subspan(trusted_lines_)) {
      const Fields fields = filled(line.fields);
      const auto data = static_cast<std::size_t>(std::ranges::count_if(fields, is_data));
      if (fields.size() == columns_ ? data == 0 : 2 * data <= fields.size()) continue;
      refuse(line.number, "'", std::ranges::find_if_not(fields, is_number)->substr(0, 40),
             "' is not a number; if the line is a title or a header, begin it with #");
    }
    const Line& header = heading_.back();
    skipped_.push_back(heading_.size() == 1 ? concat("the heading on line ", header.number)
                                            : concat("the heading on lines ", heading_[0].number,
                                                     " to ", header.number));
    for (std::size_t i = 0;
         header.fields.size() == first_.fields.size() && i < header.fields.size(); ++i) {
      if (first_.fields[i].empty() && !header.fields[i].empty() && !has(ASSAY_TEXT_MAY_END_SHORT))
        refuse(first_.number, "a value is missing in column ", i + 1);
    }
    std::string axes;
    for (const std::string_view field : filled(header.fields)) {
      const char last = static_cast<char>(field.back() | ' ');
      if (field.size() <= 2 && last >= 'x' && last <= 'z') axes += last;
    }
    if (!has(ASSAY_TEXT_IS_MATRIX) && !std::ranges::is_sorted(axes)) {
      refuse(header.number,
             "columns are read by position, and these are not in the order x, y, z; ",
             "reorder them, or remove the header");
    }
  }

  /// A first column with no name, or with a name like "index", is an index and must count the rows.
  void find_index_column() {
    if (heading_.empty() || columns_ < 2 || stated_.number != 0) return;
    const Fields names = filled(heading_.back().fields);
    const std::string name = boost::to_lower_copy(std::string(names[0]));
    lacks_a_name_ = names.size() + 1 == columns_;
    has_index_ = lacks_a_name_ ? heading_.back().fields[0].empty() && !first_.fields[0].empty()
                               : contains(words("index idx id row unnamed:"), words(name)[0]);
    if (has_index_) skipped_.emplace_back("the index in column 1");
  }

  /// In a CSV file of one column, a blank line is an empty cell.
  void note_empty_row(std::size_t line, const Fields& fields) {
    if (gap_line_ == 0 && (!fields.empty() || (is_csv_ && columns_ == 1))) gap_line_ = line;
  }

  void read_row() {
    const Fields& fields = lines_.fields();
    if (std::ranges::all_of(fields, &std::string_view::empty))
      return note_empty_row(lines_.number(), fields);
    if (gap_line_ != 0) refuse(gap_line_, "a value is missing; fill the row in, or remove it");
    if (short_line_ != 0) refuse_length(short_line_, columns_ - 1);

    check_gaps(fields);
    std::size_t count = 0;
    for (const std::string_view field : fields) {
      if (!field.empty()) read_field(field, count++);
    }
    if (count + 1 == columns_ && has(ASSAY_TEXT_MAY_END_SHORT)) {
      short_line_ = lines_.number();
      numbers_.add("0");
    } else if (count != columns_) {
      refuse_length(lines_.number(), count);
    }
    could_be_one_column_ = could_be_one_column_ && fields.size() == 2 && parse_whole(fields[0]) &&
                           fields[0].end() + 1 == fields[1].begin() &&
                           fields[1].find_first_of("+-") != 0 && !contains(fields[1], '.');
    ++rows_;
  }

  /// A field may be empty only if it is empty in every row: at either end, or between two tabs.
  void check_gaps(const Fields& fields) const {
    if (!contains(fields, "") && (separator_ == ' ' || !contains(first_.fields, ""))) return;
    const std::size_t count = filled(fields).size();
    for (std::size_t i = 0, before = 0; i < fields.size(); before += fields[i++].empty() ? 0 : 1) {
      const bool first_has_it = i < first_.fields.size() && !first_.fields[i].empty();
      const bool after_the_last = before == count;
      const bool missing = after_the_last ? first_has_it && !has(ASSAY_TEXT_MAY_END_SHORT)
                                          : first_has_it || (before > 0 && separator_ != ' ');
      if (fields[i].empty() ? missing : !first_has_it && i < first_.fields.size())
        refuse(fields[i].empty() ? lines_.number() : first_.number, "a value is missing in column ",
               i + 1);
    }
  }

  [[noreturn]] void refuse_length(std::size_t line, std::size_t count) const {
    refuse(line, "has ", counted(count, "value"), ", but line ", first_.number, " has ", columns_);
  }

  void read_field(std::string_view field, std::size_t column) {
    if (column == 0 && (has_index_ || lacks_a_name_)) {
      const std::int64_t index = parse_whole(field).value_or(-1);
      if (rows_ == 0) first_index_ = index;
      counts_rows_ = counts_rows_ && index >= 0 && index - std::int64_t(rows_) == first_index_;
      if (has_index_) return;
    }
    const bool has_comma = contains(field, ',') && !parse_complex(field);
    if (!(has_comma ? numbers_.add(with_point(field)) : numbers_.add(field)))
      refuse(lines_.number(), "'", field.substr(0, 40), "' is not a number");
    if (!has_comma && !contains(field, '.')) return;
    Mark& mark = has_comma ? comma_ : point_;
    if (mark.line == 0) mark = {lines_.number(), field};
    mark.could_group = mark.could_group && could_be_grouped(field, has_comma ? ',' : '.');
  }

  void check_marks() const {
    if (point_.line != 0 && comma_.line != 0) {
      refuse(comma_.line, "has a comma in a number, but line ", point_.line,
             " has a point; use one decimal mark, and none for thousands");
    }
    // Semicolons come with decimal commas, and other separators with decimal points.
    const Mark& foreign = separator_ == ';' ? point_ : comma_;
    if (foreign.line != 0 && foreign.could_group) {
      refuse(foreign.line, "in '", foreign.first, "' the mark could be decimal, or for thousands; ",
             "remove it if it is for thousands, or else add a 0 to the end of that number");
    }
    if (could_be_one_column_ && (heading_.empty() || heading_.back().fields.size() != 2)) {
      refuse(first_.number, "this could be two whole numbers, or one with a decimal comma; add a ",
             "header that names both columns, or use a decimal point");
    }
  }

  void check_first_row() const {
    if (has_index_ && !counts_rows_) {
      refuse(heading_.back().number, "the first column seems to be an index, but does not count ",
             "the rows; remove it, or give it another name");
    }
    if (!has_index_ && lacks_a_name_ && counts_rows_ && rows_ > 1 &&
        !has(ASSAY_TEXT_MAY_END_SHORT)) {
      refuse(heading_.back().number, "the first column has no name, and could be an index; put ",
             "'index' first in this line if it is, or else begin the line with #");
    }
    // pandas calls columns 0, 1, 2 if they have no names. It does not write blanks between them.
    const bool from_pandas = is_csv_ || separator_ != ' ' || first_has_tab_ ||
                             std::max(point_.line, comma_.line) > first_.number;
    const bool is_first_offset = has(ASSAY_TEXT_STARTS_AT_ZERO) && rows_ > 1 && numbers_[1] != 0;
    if (options_.header.empty() && heading_.empty() && rows_ > 1 && from_pandas &&
        !is_first_offset && counts_from_zero(filled(first_.fields))) {
      refuse(first_.number, "this could be data, or the columns' numbers as pandas writes them; ",
             "give ", flag("no"), " if it is data, or ", flag("yes"), " if it is a header");
    }
  }

  const ReadOptions& options_;
  char separator_;
  bool is_csv_;
  TableLines lines_;
  std::vector<Line> heading_;
  std::vector<Line> empty_after_heading_;
  std::size_t trusted_lines_ = 0;  ///< This many heading lines are known not to be data.
  Line stated_;                    ///< This line states the row count, if any does.
  Line first_;
  bool first_has_tab_ = false;
  std::size_t columns_ = 0;  ///< This includes the index column.
  std::size_t rows_ = 0;
  std::size_t gap_line_ = 0;    ///< An empty row is an error unless no data follows it.
  std::size_t short_line_ = 0;  ///< So is a row that lacks its last value.
  bool lacks_a_name_ = false;
  bool has_index_ = false;
  bool counts_rows_ = true;
  std::int64_t first_index_ = 0;
  bool could_be_one_column_;
  Mark point_;
  Mark comma_;
  Numbers numbers_;
  std::vector<std::string> skipped_;
};

/// Converts Unicode minus signs and no-break spaces, but keeps a thousands space between digits.
void make_plain(std::string& text) {
  constexpr std::string_view space = "\u00a0";
  if (text.find("\u2212") != text.npos) boost::replace_all(text, "\u2212", "-");
  for (std::size_t at = 0; (at = text.find(space, at)) != text.npos; at += space.size()) {
    const auto is_digit = [&](std::size_t i) { return text[i] >= '0' && text[i] <= '9'; };
    if (at == 0 || !is_digit(at - 1) || !is_digit(at + space.size()))
      text.replace(at, space.size(), space.size(), ' ');
  }
}

}  // namespace

Array parse_table(std::string text, const ReadOptions& options) {
  make_plain(text);
  return TableParser(text, options).parse();
}

}  // namespace assay
