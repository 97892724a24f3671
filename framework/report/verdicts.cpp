#include "report/verdicts.hpp"

#include "base/text.hpp"
#include "report/builds.hpp"
#include "report/cases.hpp"
#include "report/numbers.hpp"
#include "report/verdict_words.hpp"

#include <fmt/format.h>

#include <utility>

namespace assay {
namespace {

std::string ratio_text(const RivalComparison& rival, const Comparison& times) {
  if (!rival.passed || times.rounds == 0) return "";
  const Interval& ratio = times.ratio;
  return fmt::format("{} ({} to {})", significant(ratio.median), plain_number(ratio.low),
                     plain_number(ratio.high));
}

Table evidence_of(const Results& results, const Verdict& verdict) {
  std::vector<const CaseVerdict*> shown;
  Cases cases;
  const CaseVerdict* best = verdict.best_case();
  for (const CaseVerdict& one : verdict.cases) {
    const bool is_own_win = one.result->confirming && one.lead > 1 + results.margin;
    if (one.result->drawn && !is_own_win && &one != best) continue;
    shown.push_back(&one);
    cases.push_back(one.result);
  }
  const CaseNames names(verdict.survey ? Cases{} : cases);
  Table table{{{"case"},
               {"rival"},
               {"its run time", true},
               {"with prepare", true},
               {"rounds", true},
               {"can replace it"},
               {"why"}}};
  for (const CaseVerdict* one : shown) {
    for (const RivalComparison& rival : one->rivals) {
      const Cover cover = rival.cover(verdict.ignored);
      const bool by_floor =
          cover == Cover::yes && (rival.run.under_floor || rival.prepare_and_run.under_floor);
      table.rows.push_back({&rival == one->rivals.data() ? names.own(*one->result) : "",
                            rival.rival.record->name, ratio_text(rival, rival.run),
                            ratio_text(rival, rival.prepare_and_run),
                            rival.passed ? std::to_string(rival.run.rounds) : "", name_of(cover),
                            by_floor ? "is slower by less than the floor"
                                     : join(reasons_of(verdict, *one->result, rival), "; ")});
      if (rival.slower) table.style(2, verdict.subject->is_old_build() ? "bad" : "good");
    }
  }
  return table;
}

std::string scope_text(const Results& results, const Cases& cases) {
  const auto device = results.devices.find(cases[0]->device);
  if (device == results.devices.end()) return "";
  std::string text = fmt::format("On {}, ", device->second.model);
  const auto drawn =
      std::ranges::count_if(cases, [](const CaseResult* c) { return !c->draws.empty(); });
  if (drawn == 0) {
    const std::string shared = CaseNames(cases).shared();
    return text + fmt::format("this holds for the cases of {} that were timed{}.",
                              cases[0]->operation, shared.empty() ? "" : " (" + shared + ")");
  }
  const auto [least, most] =
      std::ranges::minmax(cases, {}, [](const CaseResult* c) { return c->work.items; });
  return text + fmt::format(
                    "this holds for the domain of {}{}, from {} to {} {}. The search drew {}, and "
                    "tried {} near the most promising.",
                    cases[0]->operation,
                    results.within.empty() ? "" : " within " + join(results.within, " "),
                    text_of(least->work.items), text_of(most->work.items), cases[0]->unit,
                    counted(drawn, "case"), std::ssize(cases) - drawn);
}

std::string overview_of(const std::vector<Verdict>& verdicts) {
  std::vector<std::string> sentences;
  for (const Decision decision :
       {Decision::broken, Decision::keep, Decision::drop, Decision::undecided}) {
    std::vector<std::string> names;
    for (const Verdict& verdict : verdicts) {
      if (verdict.decision == decision) names.push_back(verdict.subject->name);
    }
    if (!names.empty())
      sentences.push_back(fmt::format("{}: {}.", name_of(decision), in_prose(names)));
  }
  return join(sentences, " ");
}

void write_control_warning(Document& document, const Results& results, const Cases& cases) {
  const Rule rule = rule_for(results, cases[0]->operation, cases[0]->device);
  for (const CaseResult* result : cases) {
    const VariantResult* original = result->entry(result->control.variant);
    if (original == nullptr) continue;
    const Comparison control = compare(result->control, *original, Metric::run, rule);
    if (control.relation != Relation::slower && control.relation != Relation::faster) continue;
    return document.paragraph(
        fmt::format("Warning: {} was timed against itself, and the ratio was {} at {}. Differences "
                    "of that size may come from the machine.",
                    original->variant, significant(control.ratio.median), full_name(*result)));
  }
}

}  // namespace

Statement answer_of(const Results& results, const Verdict& verdict) {
  return (verdict.subject->is_old_build() ? change_of : statement_of)(results, verdict);
}

void write_answers(Document& document, const Results& results,
                   const std::vector<Verdict>& verdicts) {
  std::vector<Statement> answers =
      results.whole() ? additions_in(results) : std::vector<Statement>{};
  for (const Verdict& verdict : verdicts) answers.push_back(answer_of(results, verdict));
  // What calls for action comes first.
  std::ranges::stable_sort(
      answers, {}, [](const Statement& one) { return std::pair(one.tone != Tone::bad, one.tone); });
  if (verdicts.size() > 5 && !verdicts[0].subject->is_old_build())
    document.paragraph(overview_of(verdicts));
  for (const Statement& answer : answers) document.statement(answer);
  if (verdicts.empty()) return;

  std::string scope;
  for (const Cases& cases : timed_jobs(results)) scope += scope_text(results, cases) + " ";
  scope += fmt::format(
      "A difference counts if it is over {:g}%, and over the floor of {:g} microsecond{}.",
      100 * results.margin, 1e3 * results.floor_ms, results.floor_ms == 1e-3 ? "" : "s");
  if (!results.ignored.empty() && !verdicts[0].subject->is_old_build())
    scope += " The verdict ignores " + in_prose(results.ignored) + ".";
  document.paragraph(scope);
  for (const Cases& cases : timed_jobs(results)) write_control_warning(document, results, cases);
}

void write_evidence(Document& document, const Results& results,
                    const std::vector<Verdict>& verdicts) {
  bool explained = false;
  for (const Verdict& verdict : verdicts) {
    const Table table = evidence_of(results, verdict);
    if (table.rows.empty()) continue;
    document.heading("Evidence on " + verdict.subject->name);
    if (!std::exchange(explained, true))
      document.paragraph(
          "A rival's time is a multiple of the subject's: the median over paired rounds, with its "
          "95% bounds.");
    document.table(table);
  }
}

}  // namespace assay
