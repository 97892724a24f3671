#include "extents.hpp"

#include <assay/error.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace spread_reference {
namespace {

/// Parses a size such as "512" or "2^9". Returns 0 for anything else.
std::int64_t axis_cells(std::string_view text) {
  const bool power = text.starts_with("2^");
  if (power) text.remove_prefix(2);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return 0;
  if (power) value = std::exp2(value);
  return value >= 1 && value == std::floor(value) ? static_cast<std::int64_t>(std::min(value, 1e18))
                                                  : 0;
}

}  // namespace

Extents::Extents(const char* name, std::string_view text) {
  using assay::invalid;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("xX", begin), text.size());
    const std::int64_t n = axis_cells(text.substr(begin, end - begin));
    if (n == 0 || dims == 3)
      invalid(name, "=", text, ": needs 1 to 3 positive whole numbers, as in 512x512x512");
    if (n > 1 << 30) invalid(name, "=", text, ": an axis can have at most 2^30 cells");
    sides[dims++] = static_cast<int>(n);
    begin = end + 1;
  }
  if (1.0 * sides[0] * sides[1] * sides[2] > 0x1p40)
    invalid(name, "=", text, ": a grid can have at most 2^40 cells");
}

std::string Extents::text() const {
  std::string joined;
  for (int axis = 0; axis < dims; ++axis)
    joined += assay::concat(axis == 0 ? "" : "x", sides[axis]);
  return joined;
}

}  // namespace spread_reference
