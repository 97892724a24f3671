#include "report/verdicts.hpp"

#include "base/text.hpp"
#include "report/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace assay {
namespace {

std::string ratio_text(const RivalComparison& rival, Metric metric) {
  if (!rival.times) return "";
  const Interval& ratio =
      (metric == Metric::run ? rival.times->run : rival.times->prepare_and_run).ratio;
  return fmt::format("{} ({} to {})", significant(ratio.median), significant(ratio.low),
                     significant(ratio.high));
}

std::vector<const CaseVerdict*> cases_with(const Verdict& verdict, Cover cover) {
  std::vector<const CaseVerdict*> found;
  for (const CaseVerdict& one : verdict.cases) {
    if (one.cover == cover) found.push_back(&one);
  }
  return found;
}

CaseNames names_of(const Verdict& verdict) {
  std::vector<const CaseResult*> cases = verdict.not_run;
  for (const CaseVerdict& one : verdict.cases) cases.push_back(one.result);
  return CaseNames(cases);
}

std::string share_of_cases(std::size_t count, const Verdict& verdict) {
  if (verdict.cases.size() == 1) return "the one case";
  if (count == verdict.cases.size()) return fmt::format("all {} cases", count);
  return fmt::format("{} of {} cases", count, verdict.cases.size());
}

std::string at(const Verdict& verdict, const CaseResult& result) {
  const std::string own = names_of(verdict).own(result);
  return own.empty() ? "" : " at " + own;
}

std::string drop_grounds(const Verdict& verdict) {
  std::vector<std::string> covers;
  const CaseVerdict* worst = verdict.cases.data();
  const auto ratio = [](const CaseVerdict& one) {
    return one.rivals[0].times.value_or(TimeRatios{}).run.ratio;
  };
  for (const CaseVerdict& one : verdict.cases) {
    if (!contains(covers, one.rivals[0].rival)) covers.push_back(one.rivals[0].rival);
    if (ratio(one).high > ratio(*worst).high) worst = &one;
  }
  const double loss = ratio(*worst).high - 1;
  return fmt::format(
      "It can be replaced by {} on {}. Removing it {}: at worst, {} takes {} times its run time{}.",
      in_prose(covers), share_of_cases(verdict.cases.size(), verdict),
      loss > 0 ? "loses at most " + significant(100 * loss, 2) + "%" : "loses no time",
      worst->rivals[0].rival, ratio_text(worst->rivals[0], Metric::run),
      at(verdict, *worst->result));
}

std::string keep_grounds(const Verdict& verdict) {
  const auto own = cases_with(verdict, Cover::no);
  if (own.empty()) {
    return "Rivals could replace it, but it is needed to replace " +
           in_prose(verdict.dropped_rivals) + ".";
  }
  // The example is the case on which its nearest rival is furthest behind.
  const auto lead = [](const CaseVerdict* one) {
    const auto times = one->rivals.empty() ? std::nullopt : one->rivals[0].times;
    return times ? times->run.ratio.median : HUGE_VAL;
  };
  const CaseVerdict& best = **std::max_element(own.begin(), own.end(),
                                               [&](auto* a, auto* b) { return lead(a) < lead(b); });
  const bool fastest = std::ranges::all_of(own, [](const CaseVerdict* one) {
    return !one->rivals.empty() &&
           std::ranges::all_of(one->rivals, [](const RivalComparison& rival) {
             return rival.times && rival.times->run.relation == Relation::slower;
           });
  });
  std::string text =
      fmt::format("{} on {}.",
                  fastest && verdict.tied_rivals.empty() && verdict.dropped_rivals.empty()
                      ? "It is the fastest"
                      : "No remaining rival can replace it",
                  share_of_cases(own.size(), verdict));
  if (best.rivals.empty()) return text;
  const RivalComparison& nearest = best.rivals[0];
  if (!nearest.times) return fmt::format("{} No rival passes{}.", text, at(verdict, *best.result));
  const std::string where = names_of(verdict).own(*best.result);
  const bool by_prepare = contains(nearest.reasons, "is slower with prepare");
  return fmt::format("{} {} fastest remaining rival, {}, {}; it takes {} times as long to {}.",
                     text, where.empty() ? "The" : "At " + where + " the", nearest.rival,
                     in_prose(nearest.reasons),
                     ratio_text(nearest, by_prepare ? Metric::prepare_and_run : Metric::run),
                     by_prepare ? "prepare and run" : "run");
}

std::string undecided_grounds(const Verdict& verdict) {
  if (verdict.impossible != nullptr) {
    return fmt::format(
        "Its rate{} is more than the memory can deliver, so it cannot have read all of its input "
        "there.",
        at(verdict, *verdict.impossible));
  }
  if (!verdict.not_run.empty()) {
    const CaseResult& first = *verdict.not_run[0];
    return fmt::format(
        "It was not run on {} ({}). A run on a machine that can run {} would settle it.",
        counted(verdict.not_run.size(), "case"), first.entry(verdict.subject->name)->reason,
        verdict.not_run.size() == 1 ? "that" : "those");
  }
  if (verdict.cases.empty())
    return "It passes none of the timed cases. Choose cases that it supports.";

  const auto open = cases_with(verdict, Cover::unknown);
  const auto& rivals = open[0]->rivals;
  const RivalComparison& first =
      *std::find_if(rivals.begin(), rivals.end(),
                    [](const RivalComparison& f) { return f.cover == Cover::unknown; });
  const std::string remedy =
      first.times
          ? fmt::format("More rounds than {} (--rounds), a quieter machine or a wider --margin",
                        first.times->run.rounds)
          : "A run on a machine that can run that rival";
  return fmt::format(
      "On {} it is not known whether a rival can replace it, such as {}{} ({}). {} would settle "
      "it.",
      share_of_cases(open.size(), verdict), first.rival, at(verdict, *open[0]->result),
      in_prose(first.reasons), remedy);
}

std::string grounds(const Verdict& verdict) {
  if (verdict.where_it_passes == Decision::drop) return drop_grounds(verdict);
  return verdict.where_it_passes == Decision::keep ? keep_grounds(verdict)
                                                   : undecided_grounds(verdict);
}

void write_evidence(Document& document, const Verdict& verdict) {
  const CaseNames names = names_of(verdict);
  Table table{{{"case"},
               {"rival"},
               {"its run time", true},
               {"with prepare", true},
               {"can replace it"},
               {"why not"}}};
  for (const CaseVerdict& one : verdict.cases) {
    for (const RivalComparison& rival : one.rivals) {
      const bool first = &rival == one.rivals.data();
      table.rows.push_back({first ? names.own(*one.result) : "", rival.rival,
                            ratio_text(rival, Metric::run),
                            ratio_text(rival, Metric::prepare_and_run), name_of(rival.cover),
                            join(rival.reasons, "; ")});
    }
  }
  document.table(table);
}

void write_controls(Document& document, const Results& results) {
  const TimeRules rules(results);
  if (rules.comparisons() == 0) return;
  document.heading("Comparisons");
  document.paragraph(fmt::format(
      "A rival's time is given as a multiple of the subject's: the median over paired rounds, with "
      "intervals that hold together at 95% over {}. The margin is {:g}% or 1 microsecond.",
      counted(rules.comparisons(), "comparison"), 100 * results.margin));

  std::vector<const CaseResult*> controlled;
  for (const CaseResult& result : results.cases) {
    if (!result.control.samples.empty()) controlled.push_back(&result);
  }
  const CaseNames names(controlled);
  std::vector<std::string> noisy;
  for (const CaseResult* result : controlled) {
    const Noise control = rules.noise(*result).value_or(Noise{});
    const double noise = std::max(control.run, control.prepare_and_run);
    const std::string own = names.own(*result);
    if (noise > 0)
      noisy.push_back(significant(100 * noise, 2) + "%" + (own.empty() ? "" : " at " + own));
  }
  document.paragraph(
      noisy.empty() ? "The control, a subject timed against itself, came out equal on every case."
                    : "The control, a subject timed against itself, did not come out equal: this "
                      "machine is too noisy for small differences. Differences are ignored below " +
                          in_prose(noisy) + ".");
}

/// More than three verdicts are summarised in one paragraph.
bool are_many(const std::vector<Verdict>& verdicts) { return verdicts.size() > 3; }

std::string tally_text(const std::vector<Verdict>& verdicts) {
  std::map<Decision, std::vector<std::string>> names;
  for (const Verdict& verdict : verdicts) names[verdict.decision].push_back(verdict.subject->name);
  std::string text;
  for (const auto& [decision, subjects] : names)
    text += fmt::format("{} {}. ", name_of(decision), in_prose(subjects));
  return text + "Each holds for the hardware and the cases that its own section names.";
}

}  // namespace

std::string verdict_text(const Results& results, const Verdict& verdict) {
  std::vector<std::string> sentences{
      fmt::format("{} {}.", name_of(verdict.decision), verdict.subject->name)};
  if (verdict.decision == Decision::broken) {
    sentences.push_back(fmt::format(
        "It fails a check. If it were fixed, the cases that it passes now would give {}.",
        name_of(verdict.where_it_passes)));
  }
  sentences.push_back(grounds(verdict));
  if (!verdict.tied_rivals.empty() && verdict.where_it_passes != Decision::drop) {
    sentences.push_back("It ties with " + in_prose(verdict.tied_rivals) +
                        ", and the faster is kept, or else the first by name.");
  }
  if (!verdict.broken_rivals.empty()) {
    sentences.push_back(
        "These rivals are broken, and so do not count: " + in_prose(verdict.broken_rivals) + ".");
  }
  if (!verdict.impossible_rivals.empty())
    sentences.push_back("These rivals are faster than the memory allows, and so do not count: " +
                        in_prose(verdict.impossible_rivals) + ".");
  if (!results.ignored.empty())
    sentences.push_back("The verdict ignores " + in_prose(results.ignored) + ".");
  if (!verdict.cases.empty()) {
    const std::string shared = names_of(verdict).shared();
    sentences.push_back(fmt::format("By speed alone: {}. This holds on {}, for the cases timed{}.",
                                    name_of(verdict.by_speed_alone),
                                    results.devices.at(verdict.subject->device).model,
                                    shared.empty() ? "" : " (" + shared + ")"));
  }
  return join(sentences, " ");
}

void write_verdict_leads(Document& document, const Results& results,
                         const std::vector<Verdict>& verdicts) {
  if (are_many(verdicts)) return document.lead(tally_text(verdicts));
  for (const Verdict& verdict : verdicts) document.lead(verdict_text(results, verdict));
}

void write_verdicts(Document& document, const Results& results,
                    const std::vector<Verdict>& verdicts) {
  if (!verdicts.empty()) write_controls(document, results);
  const bool told = document.is_page() && !are_many(verdicts);
  for (const Verdict& verdict : verdicts) {
    document.heading((told ? "Evidence on " : "Verdict on ") + verdict.subject->name);
    write_evidence(document, verdict);
    if (!told) document.paragraph(verdict_text(results, verdict));
  }
  if (document.is_page() || !are_many(verdicts)) return;
  document.heading("All verdicts");
  document.paragraph(tally_text(verdicts));
}

}  // namespace assay
