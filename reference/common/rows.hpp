// The rows of reduce and scan: their counts, and their offsets, generated or from the user's file.
#pragma once

#include "user_values.hpp"

#include <assay/operation.hpp>

#include <bit>

namespace reference {

inline constexpr std::int64_t max_items = std::int64_t{1} << 38;

inline std::int64_t count_of(const assay::Problem& given, const char* name,
                             std::int64_t otherwise) {
  const std::int64_t count = given.integer_or(name, otherwise);
  if (count < 0 || count > max_items) assay::invalid(name, "=", count, ": needs 0 to 2^38");
  return count;
}

inline assay::Parameter lengths_parameter(const char* range) {
  return {"lengths", ASSAY_TEXT,
          "the row lengths: equal, by a power law, nearly equal, one row with nearly all, or most "
          "rows empty (equal)",
          "equal|power|nearly_equal|one_long|mostly_empty", range};
}

/// Returns the file's offsets, and refuses any that do not rise from 0.
inline std::vector<std::int64_t> offsets_in(const assay_buffer& file) {
  require_convertible(file, ASSAY_I64);
  std::vector<std::int64_t> list(assay::element_count(file));
  for (std::int64_t i = 0; i < std::ssize(list); ++i)
    list[i] = static_cast<std::int64_t>(real_at(file, i));
  if (list.empty() || list[0] != 0)
    assay::invalid("offsets: needs one more offset than there are rows, and the first must be 0");
  if (const auto fall = std::ranges::is_sorted_until(list); fall != list.end()) {
    assay::invalid("offsets: offset ", fall - list.begin() + 1, " is ", *fall,
                   ", which is below the one before (counting from 1)");
  }
  return list;
}

/// Returns the offsets of ragged rows of mean length n. It uses the negative indices of `random`.
inline std::vector<std::int64_t> generated_offsets(std::string_view lengths, std::int64_t rows,
                                                   std::int64_t n, const assay::Random& random) {
  constexpr double tail_power = 1.2;  // It gives a finite mean and infinite variance.
  std::vector<std::int64_t> list(rows + 1);
  if (lengths == "nearly_equal") {  // One boundary in four moves by one element.
    for (std::int64_t row = 1; row <= rows; ++row) {
      const std::uint64_t which = row < rows && n > 0 ? random.bits(-1 - row) % 8 : 2;
      list[row] = std::max(list[row - 1], row * n + (which == 0 ? 1 : which == 1 ? -1 : 0));
    }
    return list;
  }
  const auto chosen =
      static_cast<std::int64_t>(random.uniform(-2 - rows) * static_cast<double>(rows));
  const auto weight = [&, power = lengths == "power",
                       one_long = lengths == "one_long"](std::int64_t row) {
    const double uniform = random.uniform(-1 - row);
    if (power) return std::pow(1 - uniform, -1 / tail_power) - 1;
    if (one_long) return row == chosen ? 8.0 * static_cast<double>(rows) : uniform;
    return row == chosen ? 1 : std::max(uniform - 0.95, 0.0) * 20;
  };
  // The list holds the bits of the weights, and then of their sums, so that it needs no twin.
  const auto end_of = [&](std::int64_t row) { return std::bit_cast<double>(list[row + 1]); };
#pragma omp parallel for if (rows > 100'000)
  for (std::int64_t row = 0; row < rows; ++row)
    list[row + 1] = std::bit_cast<std::int64_t>(weight(row));
  double total = 0;
  for (std::int64_t row = 0; row < rows; ++row)
    list[row + 1] = std::bit_cast<std::int64_t>(total += end_of(row));
#pragma omp parallel for if (rows > 100'000)
  for (std::int64_t row = 0; row < rows; ++row)
    list[row + 1] = std::llround(end_of(row) / total * static_cast<double>(rows * n));
  return list;
}

}  // namespace reference
