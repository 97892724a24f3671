#include "verdict/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace assay {
namespace {

using Variant = const VariantRecord*;
using Variants = std::vector<Variant>;

bool is_broken(const Results& results, Variant variant) {
  return std::any_of(results.cases.begin(), results.cases.end(), [&](const CaseResult& result) {
    const Entry* entry = result.entry(variant->name);
    return entry != nullptr && is_failure(entry->outcome);
  });
}

/// Decides among the variants of one operation and device. A broken one is nobody's rival.
class Jury {
 public:
  Jury(const Results& results, const CoverRules& rules, Variant member)
      : results_(results), rules_(rules) {
    for (const VariantRecord& variant : results.variants) {
      if (variant.operation != member->operation || variant.device != member->device) continue;
      (is_broken(results, &variant) ? broken_ : sound_).push_back(&variant);
    }
    std::sort(sound_.begin(), sound_.end(), [](Variant a, Variant b) { return a->name > b->name; });
    // The clear losers go first, so that none stays only because its better went before it. Then
    // the last by name, which leaves the first of variants that cover each other.
    for (Variant variant : sound_) {
      if (variant->subject && is_dominated(variant)) try_to_drop(variant);
    }
    for (Variant variant : sound_) {
      if (variant->subject) try_to_drop(variant);
    }
  }

  Verdict verdict(Variant subject) const {
    Verdict verdict{.subject = subject};
    for (Variant other : broken_) {
      if (other != subject && other->rival) verdict.broken_rivals.push_back(other->name);
    }
    for (Variant other : sound_) {
      if (other == subject || !other->rival) continue;
      if (yields_to(other, subject)) {
        verdict.tied_rivals.push_back(other->name);
      } else if (dropped_.contains(other)) {
        verdict.dropped_rivals.push_back(other->name);
      }
    }
    for (const CaseResult& result : results_.cases) {
      const Entry* entry = result.entry(subject->name);
      if (!result.timed || entry == nullptr) continue;
      if (entry->outcome == Outcome::not_run) verdict.not_run.push_back(&result);
      if (entry->outcome == Outcome::passed) verdict.cases.push_back(judge_case(result, subject));
    }
    verdict.decision = verdict.where_it_passes = decision(verdict);
    return verdict;
  }

 private:
  std::vector<const CaseResult*> passed_cases(Variant variant) const {
    std::vector<const CaseResult*> cases;
    for (const CaseResult& result : results_.cases) {
      const Entry* entry = result.entry(variant->name);
      if (result.timed && entry != nullptr && entry->outcome == Outcome::passed)
        cases.push_back(&result);
    }
    return cases;
  }

  const Finding& finding(const CaseResult* result, Variant rival, Variant variant) const {
    const auto key = std::tuple(result, rival, variant);
    if (!findings_.contains(key)) findings_.emplace(key, rules_.find(*result, *rival, *variant));
    return findings_.at(key);
  }

  bool covers_everywhere(Variant rival, Variant variant) const {
    const auto cases = passed_cases(variant);
    return !cases.empty() && std::all_of(cases.begin(), cases.end(), [&](const CaseResult* result) {
      return finding(result, rival, variant).cover == Cover::yes;
    });
  }

  /// Of two that cover each other the first by name stays, even if the other is not being judged.
  bool yields_to(Variant rival, Variant subject) const {
    return subject->name < rival->name && (!rival->subject || dropped_.contains(rival)) &&
           covers_everywhere(rival, subject) && covers_everywhere(subject, rival);
  }

  Variants staying_rivals(Variant subject) const {
    Variants rivals;
    std::copy_if(sound_.begin(), sound_.end(), std::back_inserter(rivals), [&](Variant other) {
      return other != subject && other->rival && !dropped_.contains(other) &&
             !yields_to(other, subject);
    });
    return rivals;
  }

  bool is_dominated(Variant variant) const {
    const Variants rivals = staying_rivals(variant);
    return std::any_of(rivals.begin(), rivals.end(), [&](Variant rival) {
      return covers_everywhere(rival, variant) && !covers_everywhere(variant, rival);
    });
  }

  /// It goes only if it and all that went before are then still covered: covering is not
  /// transitive.
  void try_to_drop(Variant variant) {
    if (!dropped_.insert(variant).second) return;
    if (!std::all_of(dropped_.begin(), dropped_.end(),
                     [&](Variant gone) { return is_covered(gone); })) {
      dropped_.erase(variant);
    }
  }

  bool is_covered(Variant variant) const {
    const auto cases = passed_cases(variant);
    return !cases.empty() && !was_not_run_somewhere(variant) &&
           std::all_of(cases.begin(), cases.end(), [&](const CaseResult* result) {
             return judge_case(*result, variant).cover == Cover::yes;
           });
  }

  bool was_not_run_somewhere(Variant variant) const {
    return std::any_of(results_.cases.begin(), results_.cases.end(), [&](const CaseResult& result) {
      const Entry* entry = result.entry(variant->name);
      return result.timed && entry != nullptr && entry->outcome == Outcome::not_run;
    });
  }

  CaseVerdict judge_case(const CaseResult& result, Variant subject) const {
    CaseVerdict verdict{&result, Cover::no, {}};
    for (Variant rival : staying_rivals(subject)) {
      const Finding& found = verdict.findings.emplace_back(finding(&result, rival, subject));
      if (found.cover != Cover::no && verdict.cover != Cover::yes) verdict.cover = found.cover;
    }
    const auto rank = [](const Finding& f) {
      return std::tuple(f.cover != Cover::yes, f.run ? f.run->ratio.median : HUGE_VAL, f.rival);
    };
    std::sort(verdict.findings.begin(), verdict.findings.end(),
              [&](const Finding& a, const Finding& b) { return rank(a) < rank(b); });
    return verdict;
  }

  Decision decision(const Verdict& verdict) const {
    const auto count = [&](Cover cover) {
      return std::count_if(verdict.cases.begin(), verdict.cases.end(),
                           [&](const CaseVerdict& c) { return c.cover == cover; });
    };
    if (count(Cover::no) > 0) return Decision::keep;
    if (!is_covered(verdict.subject)) return Decision::undecided;
    // Covered, yet it could not go: one that went needs it.
    const bool needed =
        !dropped_.contains(verdict.subject) && !is_broken(results_, verdict.subject);
    return needed ? Decision::keep : Decision::drop;
  }

  const Results& results_;
  const CoverRules& rules_;
  Variants sound_;  ///< The last by name first.
  Variants broken_;
  std::set<Variant> dropped_;
  mutable std::map<std::tuple<const CaseResult*, Variant, Variant>, Finding> findings_;
};

}  // namespace

const char* name_of(Decision decision) {
  constexpr const char* names[] = {"KEEP", "DROP", "UNDECIDED", "BROKEN"};
  return names[static_cast<int>(decision)];
}

std::vector<Verdict> decide(const Results& results) {
  const CoverRules rules(results, results.ignored);
  const CoverRules speed_alone(results, ignorable_axes);
  std::vector<Verdict> verdicts;
  for (const VariantRecord& subject : results.variants) {
    if (!subject.subject) continue;
    Verdict verdict = Jury(results, rules, &subject).verdict(&subject);
    verdict.by_speed_alone = Jury(results, speed_alone, &subject).verdict(&subject).decision;
    if (is_broken(results, &subject)) verdict.decision = Decision::broken;
    verdicts.push_back(verdict);
  }
  return verdicts;
}

}  // namespace assay
