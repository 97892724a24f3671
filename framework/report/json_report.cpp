#include "report/json_report.hpp"

#include "analysis/claims.hpp"
#include "model/json.hpp"
#include "report/verdicts.hpp"

namespace assay {
namespace {

Json json_of(const Comparison& comparison) {
  return {{"low", comparison.ratio.low},
          {"median", comparison.ratio.median},
          {"high", comparison.ratio.high},
          {"relation", name_of(comparison.relation)},
          {"rounds", comparison.rounds}};
}

Json json_of(const Results& results, const Verdict& verdict) {
  Json cases = Json::array();
  for (const CaseVerdict& one : verdict.cases) {
    Json rivals = Json::array();
    for (const RivalComparison& rival : one.rivals) {
      rivals.push_back(
          {{"rival", rival.rival},
           {"covers", name_of(rival.cover)},
           {"reasons", rival.reasons},
           {"run", rival.times ? json_of(rival.times->run) : Json()},
           {"prepare_and_run", rival.times ? json_of(rival.times->prepare_and_run) : Json()}});
    }
    cases.push_back(
        {{"label", one.result->label}, {"covered", name_of(one.cover)}, {"rivals", rivals}});
  }
  return {{"variant", verdict.subject->name},
          {"verdict", name_of(verdict.decision)},
          {"where_it_passes", name_of(verdict.where_it_passes)},
          {"by_speed_alone", name_of(verdict.by_speed_alone)},
          {"text", verdict_text(results, verdict)},
          {"cases", cases}};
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
  Json json = results;
  for (const Verdict& verdict : verdicts) json["verdicts"].push_back(json_of(results, verdict));
  for (const ClaimResult& tested : test_claims(results, verdicts))
    json["claims"].push_back(json_of(tested));
  return json_text(json);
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
