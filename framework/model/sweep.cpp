#include "model/sweep.hpp"

#include "base/text.hpp"

#include <assay/error.hpp>

#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <span>

namespace assay {

Sweep parse_sweep(const std::vector<std::string>& assignments) {
  Sweep sweep;
  for (const std::string& text : assignments) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0)
      invalid("'", text, "' is not of the form key=value");
    Assignment assignment{boost::trim_copy(text.substr(0, equals)),
                          split(text.substr(equals + 1), ',')};
    for (std::string& value : assignment.values) boost::trim(value);
    if (contains(assignment.values, "")) invalid("'", text, "' has an empty value");
    for (const std::string& value : std::span(assignment.values).subspan(1)) {
      if (value.size() > 1 && value[0] == '0' &&
          std::isdigit(static_cast<unsigned char>(value[1])) != 0) {
        invalid("'", text, "': a comma begins the next value of a list, and ", value,
                " looks like part of a number; write it as 1000 or 0.05");
      }
    }
    if (find_by_name(sweep, assignment.name) != nullptr) {
      invalid(assignment.name, " is set twice; to sweep it, list the values with commas");
    }
    sweep.push_back(assignment);
  }
  return sweep;
}

Sweep overridden(Sweep base, const Sweep& overrides) {
  std::erase_if(base,
                [&](const Assignment& a) { return find_by_name(overrides, a.name) != nullptr; });
  base.insert(base.end(), overrides.begin(), overrides.end());
  return base;
}

std::vector<Settings> expand(const Sweep& sweep, const std::vector<ParameterInfo>& parameters,
                             const std::string& owner) {
  std::vector<Settings> combinations(1);
  for (const Assignment& assignment : sweep) {
    const ParameterInfo* parameter = find_by_name(parameters, assignment.name);
    if (parameter == nullptr) unknown(owner, assignment.name, names_of(parameters));
    if (combinations.size() * assignment.values.size() > max_combinations) {
      invalid("the lists give over ", max_combinations, " combinations");
    }
    std::vector<Settings> longer;
    for (const Settings& combination : combinations) {
      for (const std::string& value : assignment.values) {
        longer.emplace_back(combination)[assignment.name] = parse_value(*parameter, value);
      }
    }
    combinations = std::move(longer);
  }
  return combinations;
}

}  // namespace assay
