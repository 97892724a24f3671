#include "model/results_file.hpp"

#include "base/files.hpp"
#include "base/output.hpp"
#include "model/json.hpp"
#include "model/plugin_info.hpp"

#include <assay/error.hpp>

#include <set>

namespace assay {

namespace {

std::string one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Checks what the analysis and the reports rely on.
void require_consistent(const Results& results) {
  for (const CaseResult& result : results.cases) {
    for (const VariantResult& entry : result.entries) {
      if (find_by_name(results.variants, entry.variant) == nullptr)
        invalid("it does not describe ", entry.variant);
      if (entry.outcome == Outcome::passed && !results.devices.contains(result.device))
        invalid("it does not describe the ", result.device, " device");
      if (entry.outcome != Outcome::passed && !entry.samples.empty())
        invalid(entry.variant, " has samples of a case that it did not pass");
      if (!std::ranges::is_sorted(entry.samples, {}, &Sample::round))
        invalid("the samples of ", entry.variant, " are not in the order of their rounds");
    }
  }
}

}  // namespace

std::string json_text(const Results& results, Json extra) {
  extra.update(header_json(results));
  extra["cases"] = Json::array();
  std::string text;
  const auto add_lines = [&](const auto& items) {
    for (const auto& item : items)
      text += (&item == &items.front() ? "[\n " : ",\n ") + one_line(item);
    text += "\n]";
  };
  for (const auto& field : extra.items()) {
    text += (text.empty() ? "{\n" : ",\n") + one_line(field.key()) + ": ";
    const Json& value = field.value();
    if (field.key() == "cases" && !results.cases.empty()) {
      add_lines(results.cases);
    } else if (value.is_array() && !value.empty() && value.front().is_object()) {
      add_lines(value);
    } else {
      text += one_line(value);
    }
  }
  return text + "\n}\n";
}

void write_results(const std::filesystem::path& path, const Results& results) {
  write_text_file(path, json_text(results));
}

bool holds_cases_of(const Results& whole, const Results& part) {
  std::set<std::string> held;
  for (const CaseResult& result : whole.cases) held.insert(one_line(result));
  return std::ranges::all_of(
      part.cases, [&](const CaseResult& result) { return held.contains(one_line(result)); });
}

Results read_results(const std::filesystem::path& path) {
  const std::string text = read_text_file(path, 1 << 30);
  try {
    Json document = parse_results(text);
    migrate(document);
    Results results = document;
    require_consistent(results);
    return results;
  } catch (const std::exception& error) {
    invalid(path.string(), " is not a results file that can be read: ", error.what());
  }
}

}  // namespace assay
