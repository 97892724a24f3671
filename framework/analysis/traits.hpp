// What a dispatch rule may look at: the shapes, types and scalars that a call is given.
#pragma once

#include "model/results.hpp"

namespace assay {

struct Trait {
  /// The parameter that it always equals, if there is one, and otherwise its source as one word.
  std::string name;
  std::string source;  ///< A scalar's name, or a buffer's with ".type", ".size" or ".shape[K]".
  std::vector<Value> values;  ///< By case. Where a case lacks the source, it is 0 or empty.

  bool is_text() const { return std::holds_alternative<std::string>(values.at(0)); }
  double number(std::size_t c) const { return magnitude_of(values[c]).value_or(0); }
};

/// Leaves out those that never vary, and those that equal another or the product of two.
std::vector<Trait> traits_of(const std::vector<const CaseResult*>& cases);

}  // namespace assay
