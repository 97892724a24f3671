// key=value[,value...] settings, whose lists multiply.
#pragma once

#include "registry/descriptions.hpp"
#include "worker/requests.hpp"

#include <optional>

namespace assay {

struct Assignment {
  std::string name;
  std::vector<std::string> values;
};
using Sweep = std::vector<Assignment>;

inline constexpr std::size_t most_combinations = 10'000;

Sweep parse_sweep(const std::vector<std::string>& assignments);

/// `base`, with what `overrides` sets replaced or added.
Sweep overridden(Sweep base, const Sweep& overrides);

/// Every combination, the last assignment varying fastest. `owner` is for messages, as in
/// "parameter of spread".
std::vector<std::vector<Setting>> expand(const Sweep& sweep,
                                         const std::vector<ParameterInfo>& parameters,
                                         const std::string& owner);

/// Takes 1000, 1e8, 2^30 and 2^31+1.
std::optional<std::int64_t> parse_integer(std::string_view text);

}  // namespace assay
