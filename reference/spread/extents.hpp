// The sides of a grid of 1 to 3 dimensions, as a parameter gives them.
#pragma once

#include <cstdint>
#include <string>

namespace spread_reference {

struct Extents {
  /// Has no axes.
  Extents() = default;
  /// Parses text such as "512x2^9". `name` is the parameter's, for the message if that is invalid.
  Extents(const char* name, std::string_view text);

  std::int64_t count() const { return std::int64_t{sides[0]} * sides[1] * sides[2]; }
  std::string text() const;

  int dims = 0;
  int sides[3] = {1, 1, 1};  ///< The fastest axis comes first.
};

}  // namespace spread_reference
