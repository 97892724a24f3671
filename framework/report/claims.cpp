#include "report/claims.hpp"

#include "base/text.hpp"
#include "report/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

std::string amount(const Results& results, const Claim& claim, double value) {
  if (is_ratio(claim)) return plain_number(value) + "x";
  const std::string items = results.cases.empty() ? "" : results.cases[0].unit;
  return with_unit(value, unit_of(measure_named(claim.of.measure), items));
}

std::string ours_text(const Results& results, const ClaimResult& tested) {
  if (tested.values.empty()) return tested.remark;
  const auto text = [&](double value) { return amount(results, *tested.claim, value); };
  const auto [lowest, highest] = std::ranges::minmax(tested.values, {}, &Interval::median);
  std::string ours = text(lowest.median);
  if (ours != text(highest.median)) ours += " to " + text(highest.median);
  const bool is_drawn =
      measure_named(tested.claim->of.measure).draws != nullptr &&
      std::ranges::any_of(tested.values, [](const Interval& one) { return one.low != one.high; });
  if (tested.standing == ClaimStatus::unclear || is_drawn) {
    ours += fmt::format(" (intervals: {} to {})",
                        text(std::ranges::min(tested.values, {}, &Interval::low).low),
                        text(std::ranges::max(tested.values, {}, &Interval::high).high));
  }
  return ours;
}

std::string needs_text(const Results& results, const Claim& claim) {
  const auto text = [&](double value) { return amount(results, claim, value); };
  if (claim.at_least && claim.at_most) return text(*claim.at_least) + " to " + text(*claim.at_most);
  if (claim.at_least) return "at least " + text(*claim.at_least);
  return claim.at_most ? "at most " + text(*claim.at_most) : "";
}

std::string ours_title(const Results& results) {
  return results.experiment.value().on_cpu ? "ours, by CPU stand-ins" : "ours";
}

std::string marked(const std::string& figure, bool checked) {
  return checked ? figure : figure + " (unchecked)";
}

}  // namespace

std::string claims_text(const Results& results, const std::vector<ClaimResult>& claims) {
  if (claims.empty()) return "";
  constexpr const char* verbs[][2] = {{"holds", "hold"},
                                      {"does not hold", "do not hold"},
                                      {"is unclear", "are unclear"},
                                      {"was not tested", "were not tested"}};
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < std::size(verbs); ++i) {
    const auto count =
        std::ranges::count(claims, static_cast<ClaimStatus>(i), &ClaimResult::standing);
    if (count > 0) parts.push_back(fmt::format("{} {}", count, verbs[i][count > 1 ? 1 : 0]));
  }
  std::vector<std::string> models;
  models.reserve(results.devices.size());
  for (const auto& [device, facts] : results.devices) models.push_back(facts.model);
  return fmt::format(
      "On {}{}: of {}, {}.", models.empty() ? "this machine" : in_prose(models),
      results.experiment.value().quick ? ", in a quick run that is not the published set-up" : "",
      counted(claims.size(), "claim"), in_prose(parts));
}

void write_set_up(Document& document, const Results& results) {
  if (!results.experiment) return;
  const Experiment& experiment = *results.experiment;
  if (!experiment.source.empty()) document.paragraph("Source: " + experiment.source);
  for (const std::string& note : experiment.notes) document.paragraph(note);
  if (!experiment.quick) return;
  std::vector<std::string> swaps;
  swaps.reserve(experiment.stand_ins.size());
  for (const auto& [variant, stand_in] : experiment.stand_ins)
    swaps.push_back(fmt::format("{} for {}", stand_in, variant));
  std::string text = "This is not the published set-up: --quick shrinks the sizes.";
  if (experiment.on_cpu)
    text += " There is no GPU here, so CPU variants ran" +
            (swaps.empty() ? "" : ": " + in_prose(swaps)) +
            ". Their speed tests no claim about a GPU.";
  document.paragraph(text);
}

void write_claims(Document& document, const Results& results,
                  const std::vector<ClaimResult>& claims) {
  if (claims.empty()) return;
  const Experiment& experiment = results.experiment.value();
  Table table{.columns = {{"claim"}, {"here"}, {ours_title(results)}, {"needs"}, {"published"}},
              .essential = true};
  for (const ClaimResult& tested : claims) {
    const Claim& claim = *tested.claim;
    table.rows.push_back({claim.text, name_of(tested.standing), ours_text(results, tested),
                          needs_text(results, claim),
                          claim.published
                              ? marked(amount(results, claim, *claim.published), experiment.checked)
                              : ""});
  }
  document.heading("Claims");
  document.table(table);
}

void write_published(Document& document, const Results& results) {
  if (!results.experiment || results.experiment->published.empty()) return;
  Table table{
      .columns =
          {{"variant"}, {"cases"}, {"measure"}, {"published", true}, {"on"}, {ours_title(results)}},
      .essential = true};
  for (const PublishedFigure& figure : results.experiment->published) {
    const Claim unbounded{.of = figure.of};
    table.rows.push_back(
        {figure.of.variant, join(words(figure.of.group + " " + figure.of.where), " "),
         (figure.of.over == "every" ? "" : figure.of.over + " ") +
             measure_named(figure.of.measure).words,
         marked(amount(results, unbounded, figure.value), figure.checked),
         figure.hardware.empty() ? "not named" : figure.hardware,
         results.whole() ? ours_text(results, test_claim(results, {}, unbounded)) : ""});
  }
  document.heading("Published figures");
  document.table(table);
  if (!std::ranges::all_of(results.experiment->published, &PublishedFigure::checked))
    document.paragraph("A figure marked unchecked could not be compared with its source.");
}

}  // namespace assay
