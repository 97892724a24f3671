// A scan case's parameters, validated, and its items.
#pragma once

#include "items.hpp"
#include "prefixes.hpp"
#include "user_values.hpp"

#include <optional>

namespace scan_reference {

/// A view of one bit for each item. If there are no words, nothing is marked.
struct Marks {
  template <class Words>
  explicit Marks(const Words& held) : words(held.data(), static_cast<std::int64_t>(held.size())) {}

  ASSAY_HOST_DEVICE bool operator[](std::int64_t i) const {
    return !words.empty() && (words[i / 32] >> i % 32 & 1) != 0;
  }

  assay::Span<const std::uint32_t> words;
};

struct Settings {
  Settings(const assay::Problem& given, std::uint64_t case_seed);

  /// Returns an empty vector if there is no file.
  template <class Item>
  std::vector<Item> file_items() const {
    std::vector<Item> items(file != nullptr ? n : 0);
    auto* const bytes = reinterpret_cast<std::byte*>(items.data());
    for (std::int64_t i = 0; i < std::ssize(items) * width(); ++i) {
      reference::convert(*file, i, type, bytes + i * assay::element_bytes(type));
    }
    return items;
  }

  /// `given` points to the file's items.
  template <class Op>
  Items<Op> items(const typename Op::Item* given) const {
    return {file != nullptr ? given : nullptr, values, assay::Random(seed, 0), n};
  }

  /// Returns how many numbers make up one item.
  int width() const { return op == "affine" ? 2 : 1; }
  bool is_stored() const { return source == "buffer"; }
  Known known() const;
  bool is_segmented() const { return rows != 1 || ragged; }
  std::int64_t mean_length() const { return rows > 0 ? assay::ceil_div(n, rows) : 0; }
  /// Only ragged rows have offsets.
  std::vector<std::int64_t> offsets() const;
  /// Marks each row's first item. It is empty unless the scan is segmented.
  const std::vector<std::uint32_t>& heads() const;
  /// Marks the outputs at which some order of composing a file's floating-point maps overflows, and
  /// the rest of their rows: no later factor, however small, makes such a result finite again. It
  /// is empty for other items.
  std::vector<std::uint32_t> overflows() const;
  std::string label() const;

  std::string source;
  std::string op;
  std::int32_t type;
  std::int64_t n = 0;  ///< The items of all the rows.
  std::int64_t rows = 1;
  bool ragged = false;
  bool exclusive;
  bool in_place;
  std::optional<double> initial;
  const assay_buffer* file;
  Values values;
  std::uint64_t seed;

 private:
  void read_generated_shape(const assay::Problem& given);
  void read_offsets(const assay::Problem& given);
  void read_file(const assay::Problem& given);
  void require_no_overflow() const;
  void read_initial(double value);

  const assay_buffer* offsets_file_;
  std::string lengths_;
  mutable std::vector<std::uint32_t> heads_;
  std::string values_name_;
};

}  // namespace scan_reference
