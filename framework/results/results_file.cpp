#include "results/results_file.hpp"

#include "io/files.hpp"
#include "io/output.hpp"
#include "registry/descriptions.hpp"
#include "results/json.hpp"

#include <assay/error.hpp>

#include <set>

namespace assay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shards, count, held, schedule)

namespace {

constexpr const char* format_name = "assay-results";

std::string one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// The library copies and prints by recursion, so a deep file would overflow the stack.
void require_shallow(std::string_view text) {
  constexpr int most_depth = 64;
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\')
      ++i;
    else if (text[i] == '"')
      in_string = !in_string;
    else if (!in_string && (text[i] == ']' || text[i] == '}'))
      --depth;
    else if (!in_string && (text[i] == '[' || text[i] == '{') && ++depth > most_depth)
      invalid("it is nested over ", most_depth, " deep");
  }
}

/// What tables and verdicts take for granted.
void require_consistent(const Results& results) {
  for (const CaseResult& result : results.cases) {
    for (const VariantRecord& variant : results.variants) {
      const bool takes_part =
          variant.operation == result.operation && variant.device == result.device;
      if (takes_part && result.entry(variant.name) == nullptr)
        invalid("a case lacks ", variant.name);
    }
    for (const Entry& entry : result.entries) {
      if (find_by_name(results.variants, entry.variant) == nullptr)
        invalid("it does not describe ", entry.variant);
      if (entry.outcome == Outcome::passed && !results.devices.contains(result.device)) {
        invalid("it does not describe the ", result.device, " device");
      }
      if (entry.outcome != Outcome::passed && !entry.samples.empty())
        invalid(entry.variant, " has samples of a case that it did not pass");
    }
  }
}

}  // namespace

void to_json(Json& json, Outcome outcome) { json = name_of(outcome); }

void from_json(const Json& json, Outcome& outcome) {
  const auto* name =
      std::find(std::begin(outcome_names), std::end(outcome_names), json.get<std::string>());
  if (name == std::end(outcome_names)) invalid("unknown outcome ", one_line(json));
  outcome = static_cast<Outcome>(name - std::begin(outcome_names));
}

void to_json(Json& json, const Sample& sample) {
  json = {sample.worker, sample.round, sample.prepare_ms, sample.run_ms};
}

void from_json(const Json& json, Sample& sample) {
  sample = {json.at(0), json.at(1), json.at(2), json.at(3)};
  if (sample.prepare_ms < 0 || sample.run_ms < 0) invalid("a time is negative");
}

/// Fields that are empty or zero are left out.
void to_json(Json& json, const Entry& entry) {
  json = {{"variant", entry.variant}, {"outcome", entry.outcome}};
  if (!entry.reason.empty()) json["reason"] = entry.reason;
  if (!entry.detector.empty()) json["detector"] = entry.detector;
  if (!entry.shrunk_label.empty()) {
    json["shrunk_label"] = entry.shrunk_label;
    json["shrunk_reason"] = entry.shrunk_reason;
  }
  if (!entry.unrepeated.empty()) json["unrepeated"] = entry.unrepeated;
  if (entry.error_share != 0) json["error_share"] = entry.error_share;
  if (entry.relative_error != 0) json["relative_error"] = entry.relative_error;
  if (entry.workspace_bytes != 0) json["workspace_bytes"] = entry.workspace_bytes;
  if (entry.create_ms != 0) json["create_ms"] = entry.create_ms;
  if (!entry.samples.empty()) json["samples"] = entry.samples;
}

void from_json(const Json& json, Entry& entry) {
  entry = {.variant = json.at("variant"),
           .outcome = json.at("outcome"),
           .reason = json.value("reason", ""),
           .error_share = json.value("error_share", 0.0),
           .workspace_bytes = json.value("workspace_bytes", std::uint64_t{0}),
           .create_ms = json.value("create_ms", 0.0),
           .samples = json.value("samples", std::vector<Sample>{}),
           .detector = json.value("detector", ""),
           .shrunk_label = json.value("shrunk_label", ""),
           .shrunk_reason = json.value("shrunk_reason", ""),
           .relative_error = json.value("relative_error", 0.0),
           .unrepeated = json.value("unrepeated", "")};
}

#define ASSAY_VARIANT_FIELDS \
  name, operation, device, plugins, hash, properties, accuracy, accuracy_rank, named, subject, rival
#define ASSAY_CASE_FIELDS                                                                  \
  operation, device, label, inputs, timed, wall_clock, unit, work, upload_ms, download_ms, \
      entries, control
#define ASSAY_RESULTS_FIELDS                                                                  \
  assay_version, commit, date, command, complete, seed, warm_cache, margin, ignored, devices, \
      variants, cases
#define ASSAY_FIELD_TO(field) json[#field] = results.field;
#define ASSAY_FIELD_FROM(field) json.at(#field).get_to(results.field);

void to_json(Json& json, const InputRecord& input) {
  json = {{"role", input.role}, {"file", input.file}, {"hash", input.hash}};
  if (!input.shape.empty()) json["shape"] = input.shape;
  if (!input.header.empty()) json["header"] = input.header;
}

void from_json(const Json& json, InputRecord& input) {
  input = {json.at("role"), json.at("file"), json.at("hash"), json.value("shape", ""),
           json.value("header", "")};
}

void to_json(Json& json, const VariantRecord& results) {
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(ASSAY_FIELD_TO, ASSAY_VARIANT_FIELDS))
  if (!results.depends_on.empty()) json["depends_on"] = results.depends_on;
}

void from_json(const Json& json, VariantRecord& results) {
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(ASSAY_FIELD_FROM, ASSAY_VARIANT_FIELDS))
  if (json.contains("depends_on")) json["depends_on"].get_to(results.depends_on);
}

void to_json(Json& json, const CaseResult& results) {
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(ASSAY_FIELD_TO, ASSAY_CASE_FIELDS))
  if (!results.groups.empty()) json["groups"] = results.groups;
  if (results.place != 0) json["place"] = results.place;
}

void from_json(const Json& json, CaseResult& results) {
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(ASSAY_FIELD_FROM, ASSAY_CASE_FIELDS))
  results.groups = json.value("groups", std::vector<std::string>{});
  results.place = json.value("place", 0);
}

void to_json(Json& json, const Results& results) {
  json = {{"format", format_name}, {"format_version", results_format_version}};
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(ASSAY_FIELD_TO, ASSAY_RESULTS_FIELDS))
  if (results.sanitized) json["sanitized"] = true;
  if (!results.sanitized_by.empty()) json["sanitized_by"] = results.sanitized_by;
  if (results.shards.count != 0) json["shards"] = results.shards;
  if (results.experiment) json["experiment"] = json_of(*results.experiment);
}

void from_json(const Json& json, Results& results) {
  if (!json.is_object() || json.value("format", "") != format_name) invalid("it has no format tag");
  if (json.at("format_version") > results_format_version) {
    invalid("its format version is ", one_line(json.at("format_version")),
            ", and this Assay reads up to ", results_format_version);
  }
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(ASSAY_FIELD_FROM, ASSAY_RESULTS_FIELDS))
  results.sanitized = json.value("sanitized", false);
  if (json.contains("sanitized_by")) json["sanitized_by"].get_to(results.sanitized_by);
  results.shards = json.value("shards", Shards{});
  if (json.contains("experiment")) results.experiment = experiment_of(json["experiment"]);
}

std::string json_text(const Json& document) {
  std::string text;
  for (const auto& field : document.items()) {
    text += (text.empty() ? "{\n" : ",\n") + one_line(field.key()) + ": ";
    const Json& value = field.value();
    if (!value.is_array() || value.empty() || !value.front().is_object()) {
      text += one_line(value);
      continue;
    }
    for (const Json& item : value)
      text += (&item == &value.front() ? "[\n " : ",\n ") + one_line(item);
    text += "\n]";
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
    require_shallow(text);
    Results results = Json::parse(text);
    require_consistent(results);
    return results;
  } catch (const std::exception& error) {
    invalid(path.string(), " is not a results file that can be read: ", error.what());
  }
}

}  // namespace assay
