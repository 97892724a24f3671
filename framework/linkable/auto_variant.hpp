// Makes a variant from the header that `assay tune --emit` wrote.
#pragma once

#include "linkable/rule.hpp"

namespace assay::library {

/// These return the value of a trait's source, such as "n" or "points.shape[0]", as a rule has it.
double number_at(const assay_problem& problem, std::string_view source);
const char* text_at(const assay_problem& problem, std::string_view source);

/// Returns the choice of the rule that `Call` belongs to.
template <class Call>
const Setting& follow(const assay_problem& problem) {
  Call call{};
  each_trait(call, [&]<class Field>(Field& field, std::string_view source) {
    if constexpr (std::is_pointer_v<Field>) {
      field = text_at(problem, source);
    } else {
      field = static_cast<Field>(number_at(problem, source));
    }
  });
  return *dispatch(call, [](auto leaf) -> const Setting* {
    static const struct Named : Setting {
      Named() { linked_rule().read_name(name_of(decltype(leaf){}), *this); }
    } setting;
    return &setting;
  });
}

/// Returns the table of a variant that runs what linked_rule() chooses.
assay_variant auto_variant(const char* name);

}  // namespace assay::library
