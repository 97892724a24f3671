#include "report/json_report.hpp"

#include "analysis/claims.hpp"
#include "model/json.hpp"
#include "report/emit.hpp"
#include "report/verdict_words.hpp"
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

Json json_of(const Verdict& verdict, const CaseVerdict& one) {
  Json json{
      {"label", one.result->label}, {"covered", name_of(one.cover)}, {"rivals", Json::array()}};
  for (const RivalComparison& rival : one.rivals) {
    Json& added = json["rivals"].emplace_back();
    added["rival"] = rival.rival.record->name;
    added["covers"] = name_of(rival.cover(verdict.ignored));
    added["reasons"] = reasons_of(verdict, *one.result, rival);
    added["run"] = rival.passed ? json_of(rival.run) : Json();
    added["prepare_and_run"] = rival.passed ? json_of(rival.prepare_and_run) : Json();
  }
  return json;
}

Json json_of(const Survey& survey) {
  return {{"draws", survey.draws},
          {"uncovered", survey.uncovered},
          {"fastest", survey.fastest},
          {"alone", survey.alone},
          {"niche_bound", survey.niche_bound},
          {"region", survey.region},
          {"removal_cost", survey.removal_cost}};
}

Json json_of(const Results& results, const Verdict& verdict) {
  const Statement answer = answer_of(results, verdict);
  Json json{{"variant", verdict.subject->own_name()},
            {"verdict", answer.label},
            {"where_it_passes", name_of(verdict.where_it_passes)},
            {"by_speed_alone", name_of(verdict.by_speed_alone)},
            {"kept_for", Json::array()},
            {"text", answer.text()},
            {"cases", Json::array()}};
  for (const Merit merit : verdict.merits) json["kept_for"].push_back(name_of(merit));
  if (const CaseVerdict* best = verdict.best_case()) json["best_case"] = best->result->label;
  if (verdict.survey) json["search"] = json_of(*verdict.survey);
  for (const CaseVerdict& one : verdict.cases) json["cases"].push_back(json_of(verdict, one));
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
  if (const auto tuning = results.whole() ? tuning_of(results) : std::nullopt)
    json["tuning"] = rule_json(results, *tuning);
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
