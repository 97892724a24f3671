// key=value[,value...] settings, whose lists multiply.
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

/// `base`, with what `overrides` sets replaced or added.
Sweep overridden(Sweep base, const Sweep& overrides);

/// Every combination, the last assignment varying fastest. `owner` is for messages, as in
/// "parameter of spread".
std::vector<Settings> expand(const Sweep& sweep, const std::vector<ParameterInfo>& parameters,
                             const std::string& owner);

}  // namespace assay
