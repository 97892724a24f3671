// Brings the results files of earlier releases up to the current format, one version at a time.
#include "base/text.hpp"
#include "model/json.hpp"
#include "model/results_file.hpp"

#include <assay/error.hpp>

namespace assay {
namespace {

/// Format 1 had a case's settings only in its label, and a variant's options only in its name.
void add_typed_settings(Json& document) {
  for (Json& result : document.at("cases")) result["settings"] = settings_of(result.at("label"));
  for (Json& variant : document.at("variants")) {
    const std::vector<std::string> parts = split(variant.at("name").get<std::string>(), ':');
    variant["options"] = settings_of(join({parts.begin() + 1, parts.end()}, " "));
  }
}

}  // namespace

void migrate(Json& document) {
  if (!document.is_object() || document.value("format", "") != results_format_name)
    invalid("it has no format tag");
  const int version = document.at("format_version");
  if (version > results_format_version) {
    invalid("its format version is ", version, ", and this Assay reads up to ",
            results_format_version);
  }
  if (version < 2) add_typed_settings(document);
}

}  // namespace assay
