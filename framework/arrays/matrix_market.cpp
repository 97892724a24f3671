// NIST's Matrix Market format has a banner, comments, the sizes and then the entries. The entries
// are either 1-based "row column value" lines (coordinate), or all the values in column-major order
// (array). A matrix with a symmetry stores only its lower triangle.
#include "arrays/formats.hpp"
#include "arrays/table_lines.hpp"
#include "base/number.hpp"
#include "base/text.hpp"

#include <assay/error.hpp>

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <cstring>

namespace assay {
namespace {

struct MatrixEntry {
  std::int64_t row;
  std::int64_t column;
  std::complex<double> value;
  std::int64_t whole;  ///< This is the exact value in an integer matrix.
};

/// Returns the banner, which a few comments may precede, or an empty string if there is none.
std::string banner_in(std::string_view text) {
  const std::string head = boost::to_lower_copy(std::string(text.substr(0, 1024)));
  const std::size_t begin = std::min(head.find("%matrixmarket"), head.size());
  return head.substr(begin, head.find('\n', begin) - begin);
}

class MatrixMarket {
 public:
  MatrixMarket(std::string_view text, std::string name)
      : name_(std::move(name)), lines_(text, ' ') {
    read_banner(words(banner_in(text)));
    read_sizes();
    while (next_line()) read_entry();
    if (read_ != stated_) refuse("the file ends after ", read_, " of its ", stated_, " entries");
    require_each_once();
  }

  bool is_square() const { return rows_ == columns_; }

  Array dense() const {
    const bool complex = field_ == "complex";
    const bool whole = field_ == "integer";
    const std::size_t size = complex ? 16 : 8;
    require_room(name_, 1.0L * rows_ * columns_ * size);
    Array array{complex ? ASSAY_C128
                : whole ? ASSAY_I64
                        : ASSAY_F64,
                {rows_, columns_},
                std::vector<std::byte>(rows_ * columns_ * size)};
    for (const MatrixEntry& entry : entries_) {
      std::memcpy(&array.bytes[(entry.row * columns_ + entry.column) * size],
                  whole ? static_cast<const void*>(&entry.whole) : &entry.value, size);
    }
    return with_note(std::move(array));
  }

  /// See ASSAY_TEXT_IS_TRIDIAGONAL.
  Array tridiagonal() const {
    require_room(name_, 32.0L * rows_);
    std::vector<double> table(3 * rows_);
    std::vector<double> below(rows_);
    for (const auto& [row, column, value, whole] : entries_) {
      if (value == 0.0) continue;
      if (value.imag() != 0 || std::abs(row - column) > 1) {
        invalid(name_, ": row ", row + 1, ", column ", column + 1, " is ",
                value.imag() != 0 ? "complex" : "not 0", ", needs a real tridiagonal matrix");
      }
      (row > column ? below[column] : table[3 * row + 1 + (column - row)]) = value.real();
    }
    for (std::int64_t i = 0; i < rows_; ++i) {
      table[3 * i] = static_cast<double>(i + 1);
      if (table[3 * i + 2] == below[i] || std::isnan(table[3 * i + 2])) continue;
      invalid(name_, ": row ", i + 2, ", column ", i + 1, " is ", below[i], " and its mirror ",
              table[3 * i + 2], ", needs a symmetric matrix");
    }
    const auto* bytes = reinterpret_cast<const std::byte*>(table.data());
    return with_note({ASSAY_F64, {rows_, 3}, {bytes, bytes + table.size() * sizeof(double)}});
  }

 private:
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    invalid(name_, ", line ", std::max<std::size_t>(lines_.number(), 1), ": ", parts...);
  }

  Array with_note(Array array) const {
    array.note = concat("read a ", rows_, " x ", columns_, " ", field_, " ", symmetry_, " matrix");
    return array;
  }

  bool next_line() {
    words_.clear();
    while (words_.empty() && lines_.next()) {
      words_ = lines_.fields();
      std::erase(words_, "");
    }
    return !words_.empty();
  }

  void read_banner(const std::vector<std::string>& banner) {
    const auto choice = [&](std::size_t place, const std::string& choices) {
      if (place >= banner.size() || !contains(words(choices), banner[place]))
        refuse("word ", place + 1, " of a Matrix Market banner is one of: ", choices);
      return banner[place];
    };
    choice(1, "matrix");
    coordinates_ = choice(2, "coordinate array") == "coordinate";
    field_ = choice(
        3, coordinates_ ? "real double integer complex pattern" : "real double integer complex");
    symmetry_ = choice(4, "general symmetric skew-symmetric hermitian");
  }

  std::int64_t whole_at(std::size_t place, std::int64_t min, std::int64_t max) const {
    const auto value = parse_whole(words_[place]);
    if (!value || *value < min || *value > max)
      refuse("'", words_[place].substr(0, 40), "' is not a whole number from ", min, " to ", max);
    return *value;
  }

  double real_at(std::size_t place) const {
    const auto value = parse_real(words_[place]);
    if (!value) refuse("'", words_[place].substr(0, 40), "' is not a number");
    return *value;
  }

  void require_words(std::size_t count) const {
    if (words_.size() != count) refuse("has ", counted(words_.size(), "value"), ", needs ", count);
  }

  /// Returns the first stored row of a column.
  std::int64_t top_of(std::int64_t column) const {
    return symmetry_ == "general" ? 0 : symmetry_ == "skew-symmetric" ? column + 1 : column;
  }

  void read_sizes() {
    if (!next_line()) refuse("the file ends before the matrix's size");
    require_words(coordinates_ ? 3 : 2);
    rows_ = whole_at(0, 0, INT32_MAX);
    columns_ = whole_at(1, 0, INT32_MAX);
    if (symmetry_ != "general" && !is_square()) refuse("a ", symmetry_, " matrix must be square");
    row_ = top_of(0);
    stated_ = coordinates_             ? whole_at(2, 0, INT64_MAX)
              : symmetry_ == "general" ? rows_ * columns_
                                       : (rows_ - row_) * (rows_ - row_ + 1) / 2;
  }

  void read_entry() {
    if (++read_ > stated_) refuse("there are more than the ", stated_, " entries that were stated");
    const std::size_t first = coordinates_ ? 2 : 0;
    require_words(first + (field_ == "complex" ? 2 : field_ == "pattern" ? 0 : 1));
    if (coordinates_) {
      row_ = whole_at(0, 1, rows_) - 1;
      column_ = whole_at(1, 1, columns_) - 1;
    }
    const std::complex value(field_ == "pattern" ? 1 : real_at(first),
                             field_ == "complex" ? real_at(first + 1) : 0);
    const std::int64_t whole = field_ == "integer" ? whole_at(first, -INT64_MAX, INT64_MAX) : 0;
    entries_.push_back({row_, column_, value, whole});
    if (symmetry_ == "skew-symmetric" && row_ != column_) {
      entries_.push_back({column_, row_, -value, -whole});
    } else if (symmetry_ != "general" && row_ != column_) {
      entries_.push_back({column_, row_, symmetry_ == "hermitian" ? conj(value) : value, whole});
    }
    if (++row_ == rows_) row_ = top_of(++column_);
  }

  /// Rejects repeated entries, because some readers add them up and others keep the last.
  void require_each_once() {
    const auto place = [](const MatrixEntry& entry) { return std::pair(entry.row, entry.column); };
    std::ranges::sort(entries_, {}, place);
    const auto twice = std::ranges::adjacent_find(entries_, {}, place);
    if (twice == entries_.end()) return;
    invalid(name_, ": row ", twice->row + 1, ", column ", twice->column + 1, " is given twice",
            symmetry_ == "general" ? "; add up the repeats" : "; give one triangle, once");
  }

  std::string name_;
  TableLines lines_;
  std::vector<std::string_view> words_;
  bool coordinates_ = false;
  std::string field_;
  std::string symmetry_;
  std::int64_t rows_ = 0;
  std::int64_t columns_ = 0;
  std::int64_t stated_ = 0;
  std::int64_t read_ = 0;
  std::int64_t row_ = 0;  ///< This is the position of the next entry in the array format.
  std::int64_t column_ = 0;
  std::vector<MatrixEntry> entries_;
};

}  // namespace

bool is_matrix_market(std::string_view text) { return !banner_in(text).empty(); }

Array parse_matrix_market(std::string_view text, const ReadOptions& options) {
  const MatrixMarket matrix(text, options.name);
  const bool banded = (options.text_form & ASSAY_TEXT_IS_TRIDIAGONAL) != 0 && matrix.is_square();
  return banded ? matrix.tridiagonal() : matrix.dense();
}

}  // namespace assay
