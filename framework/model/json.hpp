// The JSON form of results. Its keys are the format of the results file: see docs/results.md.
#pragma once

#include "model/results.hpp"

#include <nlohmann/json.hpp>

template <>
struct nlohmann::adl_serializer<assay::Value> {
  static void to_json(json& out, const assay::Value& value);
  static void from_json(const json& in, assay::Value& value);
};

namespace assay {

using Json = nlohmann::json;

#define ASSAY_DECLARE_JSON(Type)               \
  void to_json(Json& json, const Type& value); \
  void from_json(const Json& json, Type& value);  // NOLINT(bugprone-macro-parentheses)

ASSAY_DECLARE_JSON(BuildInfo)
ASSAY_DECLARE_JSON(CaseResult)
ASSAY_DECLARE_JSON(DeviceFacts)
ASSAY_DECLARE_JSON(VariantResult)
ASSAY_DECLARE_JSON(Work)

void from_json(const Json& json, Results& value);
/// Returns every field but the cases, of which there can be too many to hold as one tree.
Json header_json(const Results& value);

Json parse_results(std::string_view text);
/// Converts the document of a results file to the current format. Refuses a later one.
void migrate(Json& document);

/// Returns the text of a results file, with the fields of `extra` added. Each item of a top-level
/// list is on one line, which keeps a file small and its diffs short.
std::string json_text(const Results& results, Json extra = Json::object());

}  // namespace assay
