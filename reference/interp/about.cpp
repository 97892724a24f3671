// Interp has the parameters, the domain and the suites of spread, and other roles.
#include "interp_case.hpp"

namespace interp_reference {

assay::Operation InterpCase::about() {
  assay::Operation about = spread_reference::SpreadCase::about();
  about.summary = "reads a periodic grid at points through a narrow kernel; the adjoint of spread";
  for (assay::Parameter& parameter : about.parameters) {
    const std::string_view name = parameter.name;
    if (name == "vectors") parameter.help = "the number of grids that share the points (1)";
    if (name == "values") parameter.help = "the magnitudes of a generated grid's values (unit)";
  }
  for (assay::InputRole& role : about.inputs) {
    if (std::string_view(role.name) == "strengths")
      role = {"values", "the grid, shaped as spread writes it", ASSAY_TEXT_IS_MATRIX};
  }
  std::erase_if(about.suites, [](const assay::Suite& suite) {
    return std::string_view(suite.name) == "methods";
  });
  return about;
}

}  // namespace interp_reference
