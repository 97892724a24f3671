// Parses key=value[,value...] settings and expands them to every combination.
#pragma once

#include "model/settings.hpp"

namespace assay {

struct Assignment {
  std::string name;
  std::vector<std::string> values;
};
using Sweep = std::vector<Assignment>;

inline constexpr std::size_t max_combinations = 10'000;

Sweep parse_sweep(const std::vector<std::string>& assignments);

/// Returns `base` with the assignments of `overrides` replacing or extending its own.
Sweep overridden(Sweep base, const Sweep& overrides);

/// Returns every combination, with the last assignment varying fastest. `owner` appears in error
/// messages, as in "parameter of spread".
std::vector<Settings> expand(const Sweep& sweep, const std::vector<ParameterInfo>& parameters,
                             const std::string& owner);

}  // namespace assay
