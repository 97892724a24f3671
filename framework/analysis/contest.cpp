#include "analysis/contest.hpp"

#include <cmath>

namespace assay {
namespace {

bool has_outcome(const CaseResult& result, const VariantRecord& variant, Outcome outcome) {
  const VariantResult* entry = result.entry(variant.name);
  return entry != nullptr && entry->outcome == outcome;
}

}  // namespace

Cover Contest::cover(std::size_t c) const {
  Cover best = Cover::no;
  for (const std::size_t rival : rivals) {
    const Cover own = table->compare(c, rival, variant).cover(ignored);
    if (own == Cover::yes) return own;
    if (own == Cover::unknown) best = own;
  }
  return best;
}

double Contest::lead(std::size_t c) const {
  double least = HUGE_VAL;
  for (const std::size_t rival : rivals) {
    const RivalComparison& found = table->compare(c, rival, variant);
    if (found.passed && (found.lacks & ~ignored).none()) least = std::min(least, found.lag());
    if (!found.passed && found.cover(ignored) == Cover::unknown) least = std::min(least, 1.0);
  }
  return least;
}

std::vector<std::size_t> Contest::unclear_rivals(std::size_t c) const {
  std::vector<std::size_t> unclear = rivals;
  std::erase_if(unclear, [&](std::size_t rival) {
    const RivalComparison& found = table->compare(c, rival, variant);
    return !found.passed || found.cover(ignored) != Cover::unknown;
  });
  std::ranges::stable_sort(
      unclear, {}, [&](std::size_t rival) { return table->compare(c, rival, variant).lag(); });
  return unclear;
}

std::vector<const CaseResult*> Contest::handled_alone() const {
  std::vector<const CaseResult*> cases;
  if (rivals.empty()) return cases;
  const auto add_if_alone = [&](const CaseResult& result) {
    if (std::ranges::all_of(rivals,
                            [&](std::size_t rival) {
                              return has_outcome(result, table->variant(rival),
                                                 Outcome::unsupported);
                            }) &&
        has_outcome(result, table->variant(variant), Outcome::passed))
      cases.push_back(&result);
  };
  for (const std::size_t c : table->passed_cases(variant)) add_if_alone(table->case_at(c));
  for (const CaseResult* result : table->declined_cases()) {
    if (!ignored[axis_support]) add_if_alone(*result);
  }
  return cases;
}

bool Contest::is_won() const {
  return std::ranges::any_of(table->passed_cases(variant),
                             [&](std::size_t c) { return cover(c) == Cover::no; }) ||
         !handled_alone().empty();
}

bool Contest::is_won_in_a_race() const {
  return std::ranges::any_of(table->passed_cases(variant), [&](std::size_t c) {
    return cover(c) == Cover::no && std::ranges::any_of(rivals, [&](std::size_t rival) {
             return table->compare(c, rival, variant).passed;
           });
  });
}

bool Contest::is_lost() const {
  if (table->is_searched()) {
    if (is_won()) return false;
    const Draws counted = draws();
    return counted.uncovered < max_niche * counted.all &&
           niche_bound(counted.uncovered, counted.all) <= max_niche;
  }
  const std::vector<std::size_t>& cases = table->passed_cases(variant);
  return !cases.empty() && table->not_run(variant).empty() &&
         std::ranges::all_of(cases, [&](std::size_t c) { return cover(c) == Cover::yes; }) &&
         handled_alone().empty();
}

Contest::Draws Contest::draws() const {
  const std::string& name = table->variant(variant).name;
  Draws counted;
  for (const CaseResult* result : table->not_run(variant)) counted.all += result->draws_for(name);
  counted.uncovered = counted.all;
  for (const std::size_t c : table->passed_cases(variant)) {
    const int times = table->case_at(c).draws_for(name);
    counted.all += times;
    if (times > 0 && cover(c) != Cover::yes) counted.uncovered += times;
  }
  return counted;
}

}  // namespace assay
