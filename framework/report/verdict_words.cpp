#include "report/verdict_words.hpp"

#include "base/text.hpp"
#include "report/cases.hpp"
#include "report/numbers.hpp"

#include <fmt/format.h>

#include <cmath>

namespace assay {
namespace {

std::string at(const Verdict& verdict, const CaseResult& result) {
  Cases cases = verdict.not_run;
  for (const CaseVerdict& one : verdict.cases) cases.push_back(one.result);
  const std::string own =
      result.drawn || !result.timed ? full_name(result) : CaseNames(cases).own(result);
  return own.empty() ? "" : " at " + own;
}

std::string short_names(std::vector<std::string> names) {
  for (std::string& name : names) name = short_name(name);
  return in_prose(names);
}

std::string name_of(const RivalComparison& rival) { return short_name(rival.rival.record->name); }

/// Writes the words of one verdict.
class Wording {
 public:
  Wording(const Results& results, const Verdict& verdict)
      : results_(results),
        verdict_(verdict),
        name_(verdict.subject->name),
        best_(verdict.best_case()) {}

  Statement statement() {
    if (verdict_.where_it_passes == Decision::keep) keep();
    if (verdict_.where_it_passes == Decision::drop) drop();
    if (verdict_.where_it_passes == Decision::undecided) undecided();
    if (verdict_.decision == Decision::broken) broken();
    said_.label = assay::name_of(verdict_.decision);
    if (!verdict_.broken_rivals.empty())
      add("These rivals are broken, and so do not count: {}.", short_names(verdict_.broken_rivals));
    if (!verdict_.impossible_rivals.empty())
      add("These rivals are faster than the memory allows, and so do not count: {}.",
          short_names(verdict_.impossible_rivals));
    return said_;
  }

 private:
  template <class... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    said_.details.push_back(fmt::format(format, std::forward<Values>(values)...));
  }

  template <class Test>
  std::size_t count_cases(Test test) const {
    return std::ranges::count_if(verdict_.cases, test);
  }

  std::string of_cases(std::size_t count) const {
    if (verdict_.cases.size() == 1) return "the one case";
    if (count == verdict_.cases.size()) return fmt::format("all {} cases", count);
    return fmt::format("{} of {} cases", count, verdict_.cases.size());
  }

  std::string domain() const {
    return verdict_.subject->declined_share > 0.05 ? "the inputs that it supports" : "the domain";
  }

  std::string of_domain(int count, const Survey& survey) const {
    const std::string share = percent(std::max(count, 1) / std::max(1.0, 1.0 * survey.draws));
    return fmt::format("{} {} of {}", count == 0 ? "under" : "about", share, domain());
  }

  std::string where_fastest() const {
    if (!verdict_.survey)
      return of_cases(
          count_cases([](const CaseVerdict& one) { return contains(one.merits, Merit::speed); }));
    const Survey& survey = *verdict_.survey;
    return of_domain(survey.fastest, survey) +
           (survey.region.empty() ? "" : ", mostly where " + survey.region);
  }

  void keep() {
    const Merit first = verdict_.merits.at(0);
    said_.tone = Tone::good;
    if (first == Merit::speed) {
      said_.claim = fmt::format("{}: fastest on {}.", name_, where_fastest());
      add_gain();
    } else if (first == Merit::no_rival) {
      said_.claim = fmt::format("{}: it has no rival.", name_);
    } else if (first == Merit::replacing) {
      keep_in_place_of_others();
    } else {
      std::vector<std::string> merits;
      merits.reserve(verdict_.merits.size());
      for (const Merit merit : verdict_.merits)
        merits.emplace_back(merit == Merit::support ? "the inputs that it alone takes"
                                                    : assay::name_of(merit));
      said_.claim = fmt::format(
          "{}, for {}{}: {}", name_, in_prose(merits),
          verdict_.by_speed_alone == Decision::drop && !contains(verdict_.merits, Merit::support)
              ? " only"
              : "",
          merit_text(first));
    }
    for (const Merit merit : verdict_.merits) {
      if (merit != first)
        add("It is also kept for {}: {}", assay::name_of(merit), merit_text(merit));
    }
    if (first != Merit::speed && first != Merit::replacing && first != Merit::no_rival)
      add_closest();
  }

  void add_gain() {
    add("Best case: {}.", gain_text(verdict_, *best_));
    if (!verdict_.survey) return;
    add("Removing it costs {} more time, on average over {}.",
        percent(verdict_.survey->removal_cost), domain());
  }

  void keep_in_place_of_others() {
    const bool tied = !verdict_.tied_rivals.empty();
    said_.claim =
        tied ? fmt::format("{}, in a tie: it is as good as {}, and one of them must stay.", name_,
                           short_names(verdict_.tied_rivals))
             : fmt::format(
                   "{}, as a replacement: no win of its own is shown, but {} can go only if it "
                   "stays.",
                   name_, short_names(verdict_.dropped_rivals));
    if (tied) add("The faster on average is kept, or else the first by name.");
    if (count_cases([](const CaseVerdict& one) { return contains(one.merits, Merit::speed); }) > 0)
      add("Of the variants that stay, it is the fastest on {}.", where_fastest());
  }

  /// Gives the largest case that shows the merit.
  std::string merit_text(Merit merit) const {
    if (merit == Merit::support) {
      const auto size = [](const CaseResult* result) {
        return std::pair(result->timed, result->work.items);
      };
      const CaseResult& example = *std::ranges::max(verdict_.handled_alone, {}, size);
      const int alone = verdict_.survey ? verdict_.survey->alone : 0;
      return fmt::format("no rival takes {}{}.", full_name(example),
                         alone > 0 ? ", or " + of_domain(alone, verdict_.survey.value()) : "");
    }
    const CaseVerdict& one =
        *std::ranges::max_element(verdict_.cases, {}, [&](const CaseVerdict& c) {
          return std::pair(contains(c.merits, merit), c.result->work.items);
        });
    const RivalComparison& rival =
        *std::ranges::find_if(one.rivals, [](const RivalComparison& r) { return !r.slower; });
    if (merit == Merit::memory) {
      const std::uint64_t own = one.result->entry(name_)->workspace_bytes;
      return fmt::format("it needs {} workspace, where {} needs {}{}.",
                         own == 0 ? "no" : human_bytes(own) + " of", name_of(rival),
                         human_bytes(rival.rival.result->workspace_bytes),
                         at(verdict_, *one.result));
    }
    if (merit == Merit::determinism)
      return fmt::format("it gives the same bits on every run, and {} does not.", name_of(rival));
    return fmt::format("its accuracy is '{}', and that of {} is '{}'.", verdict_.subject->accuracy,
                       name_of(rival), rival.rival.record->accuracy);
  }

  void add_closest() {
    const CaseVerdict* closest = nullptr;
    for (const CaseVerdict& one : verdict_.cases) {
      if (std::isfinite(one.lead) && (closest == nullptr || one.lead > closest->lead))
        closest = &one;
    }
    if (closest == nullptr || !closest->rivals.at(0).passed) return;
    const RivalComparison& rival = closest->rivals[0];
    const bool unconfirmed = rival.lag() > 1 + results_.margin && !rival.slower;
    add("At its best it is {}{}.", gain_text(verdict_, *closest),
        unconfirmed ? ", which is not confirmed" : "");
  }

  void drop() {
    std::map<std::string, int> counts;
    for (const CaseVerdict& one : verdict_.cases) {
      if (one.cover == Cover::yes) ++counts[one.rivals[0].rival.record->name];
    }
    std::vector<std::string> covers;
    covers.reserve(counts.size());
    for (const auto& [rival, count] : counts) covers.push_back(rival);
    std::ranges::stable_sort(covers, std::greater{},
                             [&](const std::string& rival) { return counts[rival]; });
    said_.claim = fmt::format("{}: {} was as good on ", name_,
                              covers.size() == 1 ? short_name(covers[0]) : "another variant");
    if (const auto& survey = verdict_.survey) {
      said_.claim += fmt::format(
          "{} {} cases drawn. Any niche is under {} of {}.",
          survey->uncovered == 0 ? "all"
                                 : fmt::format("{} of the", survey->draws - survey->uncovered),
          survey->draws, percent(std::ceil(1000 * survey->niche_bound) / 1000), domain());
    } else {
      said_.claim += of_cases(verdict_.cases.size()) + ".";
    }
    if (covers.size() > 1) add("It is replaced by {}.", short_names(covers));
    add_closest();
    if (!verdict_.tied_rivals.empty())
      add("It ties with {}, so keep one of them.", short_names(verdict_.tied_rivals));
  }

  void undecided() {
    said_.tone = Tone::doubtful;
    const auto because = [&](const std::string& reason) {
      said_.claim = fmt::format("{}: {}.", name_, reason);
    };
    if (verdict_.impossible != nullptr) {
      because(fmt::format("its rate{} is more than the memory can deliver",
                          at(verdict_, *verdict_.impossible)));
      return add("It cannot have read all of its input there.");
    }
    if (!verdict_.not_run.empty() && (!verdict_.survey || verdict_.cases.empty())) {
      because(fmt::format("it was not run on {} ({})", counted(verdict_.not_run.size(), "case"),
                          verdict_.not_run[0]->entry(name_)->reason));
      return add("A run on a machine that can run them would settle it.");
    }
    if (verdict_.cases.empty()) {
      because("it passes none of the timed cases");
      return add("Choose cases that it supports.");
    }
    if (const auto& survey = verdict_.survey) {
      because(fmt::format("no win is confirmed, but a niche could still be {} of {}",
                          percent(survey->niche_bound), domain()));
      add("A rival was shown to be as good on {} of {} drawn. DROP needs a bound of {}.",
          survey->draws - survey->uncovered, counted(survey->draws, "case"), percent(max_niche));
      add_closest();
      return add("A longer --budget, a quieter machine or a wider --margin would settle it.");
    }
    const auto open = std::ranges::find(verdict_.cases, Cover::unknown, &CaseVerdict::cover);
    const RivalComparison& first = *std::ranges::find(
        open->rivals, Cover::unknown,
        [&](const RivalComparison& rival) { return rival.cover(verdict_.ignored); });
    because(fmt::format(
        "on {} it is not known whether a rival is as good",
        of_cases(count_cases([](const CaseVerdict& one) { return one.cover == Cover::unknown; }))));
    add("One is {}{} ({}).", name_of(first), at(verdict_, *open->result),
        in_prose(reasons_of(verdict_, *open->result, first)));
    add("{} would settle it.",
        first.passed
            ? fmt::format(
                  "More than {} (--budget or --rounds), a quieter machine or a wider --margin",
                  counted(first.run.rounds, "round"))
            : "A run on a machine that can run that rival");
  }

  void broken() {
    said_ = {Tone::bad,
             "",
             fmt::format("{}: {}", name_, failure_text(results_, name_)),
             {fmt::format("If it were fixed, the cases that it passes now would give {}.",
                          assay::name_of(verdict_.where_it_passes))}};
  }

  const Results& results_;
  const Verdict& verdict_;
  const std::string& name_;
  const CaseVerdict* best_;
  Statement said_;
};

}  // namespace

Statement statement_of(const Results& results, const Verdict& verdict) {
  return Wording(results, verdict).statement();
}

std::string gain_text(const Verdict& verdict, const CaseVerdict& one) {
  const RivalComparison& rival = one.rivals.at(0);
  const double ratio = rival.telling().ratio.median;
  return fmt::format("{}x {} than {}{}{}{}", significant(std::max(ratio, 1 / ratio)),
                     ratio >= 1 ? "faster" : "slower", name_of(rival),
                     rival.differs_by_prepare() ? " (with prepare)" : "", at(verdict, *one.result),
                     rival.telling().under_floor ? ", by less than the floor" : "");
}

std::vector<std::string> reasons_of(const Verdict& verdict, const CaseResult& result,
                                    const RivalComparison& rival) {
  const VariantResult* theirs = rival.rival.result;
  if (theirs == nullptr) return {"was not evaluated"};
  if (!rival.passed) return {fmt::format("{}: {}", name_of(theirs->outcome), theirs->reason)};
  std::vector<std::string> reasons;
  if (rival.slower)
    reasons.emplace_back(rival.run.relation == Relation::slower ? "is slower"
                                                                : "is slower with prepare");
  const Axes lacks = rival.lacks & ~verdict.ignored;
  if (lacks[axis_workspace])
    reasons.push_back(
        fmt::format("needs {} of workspace, against {}", human_bytes(theirs->workspace_bytes),
                    human_bytes(result.entry(verdict.subject->name)->workspace_bytes)));
  if (lacks[axis_deterministic]) reasons.emplace_back("is not deterministic");
  if (lacks[axis_accuracy])
    reasons.push_back(fmt::format("has accuracy '{}', against '{}'", rival.rival.record->accuracy,
                                  verdict.subject->accuracy));
  if (rival.cover(verdict.ignored) == Cover::unknown)
    reasons.emplace_back(result.throttled_rounds > 0 && rival.run.rounds == 0
                             ? "the GPU was throttled"
                             : "too close to call");
  return reasons;
}

}  // namespace assay
