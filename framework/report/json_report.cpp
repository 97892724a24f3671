#include "report/json_report.hpp"

#include "analysis/claims.hpp"
#include "model/json.hpp"
#include "report/verdicts.hpp"

namespace assay {
namespace {

// There is one comparison per case and pair, so these avoid initializer lists, which copy.
Json json_of(const Comparison& comparison) {
  Json json;
  json["low"] = comparison.ratio.low;
  json["median"] = comparison.ratio.median;
  json["high"] = comparison.ratio.high;
  json["relation"] = name_of(comparison.relation);
  json["rounds"] = comparison.rounds;
  return json;
}

Json json_of(const CaseVerdict& one) {
  Json json{
      {"label", one.result->label}, {"covered", name_of(one.cover)}, {"rivals", Json::array()}};
  for (const RivalComparison& rival : one.rivals) {
    Json& added = json["rivals"].emplace_back();
    added["rival"] = rival.rival;
    added["covers"] = name_of(rival.cover);
    added["reasons"] = rival.reasons;
    added["run"] = rival.times ? json_of(rival.times->run) : Json();
    added["prepare_and_run"] = rival.times ? json_of(rival.times->prepare_and_run) : Json();
  }
  return json;
}

Json json_of(const Results& results, const Verdict& verdict) {
  Json json{{"variant", verdict.subject->name},
            {"verdict", name_of(verdict.decision)},
            {"where_it_passes", name_of(verdict.where_it_passes)},
            {"by_speed_alone", name_of(verdict.by_speed_alone)},
            {"text", verdict_text(results, verdict)},
            {"cases", Json::array()}};
  for (const CaseVerdict& one : verdict.cases) json["cases"].push_back(json_of(one));
  return json;
}

Json json_of(const ClaimResult& tested) {
  Json values = Json::array();
  for (const Interval& value : tested.values)
    values.push_back({{"low", value.low}, {"median", value.median}, {"high", value.high}});
  return {{"text", tested.claim->text},
          {"standing", name_of(tested.standing)},
          {"values", values},
          {"remark", tested.remark}};
}

}  // namespace

std::string json_report(const Results& results, const std::vector<Verdict>& verdicts) {
  Json json = Json::object();
  for (const Verdict& verdict : verdicts) json["verdicts"].push_back(json_of(results, verdict));
  for (const ClaimResult& tested : test_claims(results, verdicts))
    json["claims"].push_back(json_of(tested));
  return json_text(results, std::move(json));
}

std::string json_rows(const Table& table) {
  Json rows = Json::array();
  for (const auto& row : table.rows) {
    Json& object = rows.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) object[table.columns[i].title] = row[i];
  }
  return rows.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace assay
