#include "report/builds.hpp"

#include "analysis/builds.hpp"
#include "base/text.hpp"
#include "report/cases.hpp"
#include "report/numbers.hpp"

#include <fmt/format.h>

#include <cmath>

namespace assay {
namespace {

std::string change_text(double ratio) {
  return fmt::format("{}x {}", significant(std::max(ratio, 1 / ratio)),
                     ratio >= 1 ? "slower" : "faster");
}

std::string slowdown_text(const CaseVerdict& one) {
  const RivalComparison& now = one.rivals.at(0);
  return fmt::format("{}{} at {}", change_text(now.telling().ratio.median),
                     now.differs_by_prepare() ? " (with prepare)" : "", full_name(*one.result));
}

std::string cause_of(const Results& results, const Verdict& verdict, Regression found) {
  const std::string& successor = verdict.subject->successor;
  switch (found) {
    case Regression::vanished: return "lacks it.";
    case Regression::wrong: return "fails: " + failure_text(results, successor);
    case Regression::impossibly_fast: return "is faster than the memory allows, so it skips work.";
    case Regression::slower: return "is " + slowdown_text(*verdict.best_case()) + ".";
    case Regression::slower_overall:
      return fmt::format("is {} on a typical case.",
                         change_text(verdict.survey.value().typical.median));
    default: {
      const CaseResult& result = *verdict.handled_alone.at(0);
      return fmt::format("declines {} ({}).", full_name(result), result.entry(successor)->reason);
    }
  }
}

Statement without_regression(const Verdict& verdict) {
  const std::string& name = verdict.subject->build_of;
  const CaseVerdict* worst = verdict.best_case();
  if (worst == nullptr || worst->rivals.empty() || !worst->rivals[0].passed)
    return {Tone::doubtful, "NOT COMPARED",
            fmt::format("{}: there is no timed case that both builds passed.", name)};
  const auto all = std::ssize(verdict.cases);
  const auto unclear = all - std::ranges::count(verdict.cases, Cover::yes, &CaseVerdict::cover);
  Statement said{
      unclear == 0 || verdict.where_it_passes == Decision::drop ? Tone::good : Tone::doubtful,
      "NO REGRESSION",
      fmt::format("{}: the new build is right, and was shown no slower on {} of {}.", name,
                  all - unclear, counted(all, "case")),
      {fmt::format("At worst it measured {}.", slowdown_text(*worst))}};
  if (unclear > 0)
    said.details.emplace_back(
        "The others are too close to call. A longer --budget would settle more.");
  if (verdict.survey)
    said.details.push_back(fmt::format("Any slow region is under {} of the domain.",
                                       percent(verdict.survey->niche_bound)));
  return said;
}

}  // namespace

Statement change_of(const Results& results, const Verdict& verdict) {
  const VariantRecord& old = *verdict.subject;
  const Regression found = regression_in(results, verdict);
  Statement said = found == Regression::none
                       ? without_regression(verdict)
                       : Statement{Tone::bad, "REGRESSION",
                                   fmt::format("{}: the new build {}", old.build_of,
                                               cause_of(results, verdict, found))};
  if (const auto& survey = verdict.survey; survey && survey->draws > survey->alone) {
    if (found == Regression::slower)
      said.details.push_back(fmt::format(
          "It is slower on {} of {} drawn{}.", survey->fastest, counted(survey->draws, "case"),
          survey->region.empty() ? "" : ", mostly where " + survey->region));
    if (found != Regression::slower_overall)
      said.details.push_back(
          fmt::format("On a typical case it is {}.", change_text(survey->typical.median)));
  }
  if (const VariantRecord* now = find_by_name(results.variants, old.successor)) {
    if (old.has("deterministic") && !now->has("deterministic"))
      said.details.emplace_back("It no longer declares that it is deterministic.");
    if (now->accuracy_rank < old.accuracy_rank)
      said.details.push_back(
          fmt::format("Its accuracy class was '{}', and is '{}'.", old.accuracy, now->accuracy));
  }
  if (verdict.decision == Decision::broken)
    said.details.push_back("The old build fails: " + failure_text(results, old.name));
  return said;
}

std::vector<Statement> additions_in(const Results& results) {
  std::vector<Statement> statements;
  for (const VariantRecord& variant : results.variants) {
    if (variant.build_of.empty() || variant.is_old_build() ||
        std::ranges::count(results.variants, variant.name, &VariantRecord::successor) > 0)
      continue;
    const std::string failure = failure_text(results, variant.name);
    statements.push_back({failure.empty() ? Tone::plain : Tone::bad, "NEW",
                          fmt::format("{}: the old build lacks it{}", variant.build_of,
                                      failure.empty() ? ", and it failed no check."
                                                      : ", and it fails: " + failure)});
  }
  return statements;
}

}  // namespace assay
