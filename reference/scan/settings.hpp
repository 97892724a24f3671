// A scan case's parameters, validated, and its items.
#pragma once

#include "items.hpp"
#include "prefixes.hpp"
#include "user_values.hpp"

#include <optional>

namespace scan_reference {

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
  /// Returns the first of a file's floating-point maps at which some order of composing them
  /// overflows, or n. No later factor, however small, makes such a result finite again.
  std::int64_t first_overflow() const;
  std::string label() const;

  std::string source;
  std::string op;
  std::int32_t type;
  std::int64_t n;
  bool exclusive;
  bool in_place;
  std::optional<double> initial;
  const assay_buffer* file;
  Values values;
  std::uint64_t seed;

 private:
  void read_file(const assay::Problem& given);
  void require_no_overflow() const;
  void read_initial(double value);

  std::string values_name_;
};

}  // namespace scan_reference
