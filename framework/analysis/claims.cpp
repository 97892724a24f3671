#include "analysis/claims.hpp"

#include "base/text.hpp"
#include "model/plugin_info.hpp"
#include "model/settings.hpp"

#include <assay/error.hpp>

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

/// Thrown when a claim's values cannot be computed.
struct Obstacle {
  ClaimStatus standing;
  std::string remark;
};

struct Observation {
  const CaseResult* result;
  const VariantResult* entry;
};

/// `on_failure` is the claim's status if the variant failed one of the selected cases.
std::vector<Observation> observe(const Results& results, const Quantity& quantity,
                                 ClaimStatus on_failure) {
  const Experiment& experiment = results.experiment.value();
  const std::string name = experiment.run_as(quantity.variant);
  if (find_by_name(results.variants, name) == nullptr)
    throw Obstacle{
        ClaimStatus::not_tested,
        name + (contains(experiment.optional, name) && !experiment.on_cpu ? " is not available here"
                                                                          : " needs a GPU")};

  std::vector<Observation> found;
  std::vector<const CaseResult*> all;
  for (const CaseResult& result : results.cases) {
    all.push_back(&result);
    const VariantResult* entry = result.entry(name);
    if (entry != nullptr && selects(quantity, result)) found.push_back({&result, entry});
  }
  if (found.empty()) throw Obstacle{ClaimStatus::not_tested, "its cases are not in this run"};
  if (const std::string unmet = unmet_setting(quantity, all); !unmet.empty())
    throw Obstacle{ClaimStatus::not_tested, unmet + " is not in this run"};

  const auto severity = [](const Observation& one) {
    return is_failure(one.entry->outcome) ? 2 : one.entry->outcome != Outcome::passed ? 1 : 0;
  };
  const Observation& worst = *std::ranges::max_element(found, {}, severity);
  if (severity(worst) == 0) return found;
  throw Obstacle{is_failure(worst.entry->outcome) ? on_failure : ClaimStatus::not_tested,
                 concat(name, ": ", name_of(worst.entry->outcome), " on ", worst.result->label)};
}

Interval value_of(const Results& results, const Measure& measure, Observation one, double risk) {
  if (!measure.available(results, *one.entry)) {
    throw Obstacle{ClaimStatus::not_tested, measure.power != 0
                                                ? one.result->label + " was not timed"
                                                : concat("the operation gave no ", measure.words)};
  }
  return measure.of(results, *one.result, *one.entry, risk);
}

Interval quotient(const Interval& a, const Interval& b) {
  if (a.high == 0 && b.high == 0) return {1, 1, 1};
  if (a.median == 0 && b.median == 0) return {0, 1, HUGE_VAL};
  return {a.low == 0 ? 0 : a.low / b.high, a.median / b.median, a.high / b.low};
}

Quantity divisor_of(const Claim& claim) {
  Quantity divisor = claim.of;
  if (!claim.per.empty()) divisor.variant = claim.per;
  if (!claim.per_where.empty()) divisor.where = claim.per_where;
  if (!claim.per_group.empty()) divisor.group = claim.per_group;
  return divisor;
}

Interval ratio_of(const Results& results, const Measure& measure, Observation top,
                  Observation bottom, double risk) {
  const Interval a = value_of(results, measure, top, risk / 2);
  const Interval b = value_of(results, measure, bottom, risk / 2);
  const bool is_paired =
      top.result == bottom.result && measure.power != 0 && measure.fixed_ms == nullptr;
  if (!is_paired || (a.median == 0 && b.median == 0)) return quotient(a, b);
  if (measure.power < 0) std::swap(top, bottom);
  return compare(*top.entry, *bottom.entry, measure.metric, {.win_risk = risk, .cover_risk = risk})
      .ratio;
}

std::vector<Interval> ratios_of(const Results& results, const Claim& claim,
                                const std::vector<Observation>& tops) {
  const auto bottoms = observe(results, divisor_of(claim), ClaimStatus::not_tested);
  if (bottoms.size() != tops.size())
    throw Obstacle{ClaimStatus::not_tested, "where and per_where choose unequal numbers of cases"};

  std::vector<Interval> ratios;
  for (std::size_t i = 0; i < tops.size(); ++i) {
    if (tops[i].entry == bottoms[i].entry)
      throw Obstacle{ClaimStatus::not_tested,
                     "it would compare " + tops[i].entry->variant + " with itself"};
    ratios.push_back(ratio_of(results, measure_named(claim.of.measure), tops[i], bottoms[i],
                              risk_of_each(tops.size())));
  }
  return ratios;
}

/// With `parts` over 1, this is one of so many lists whose intervals must all hold together.
std::vector<Interval> values_on(const Results& results, const Claim& claim,
                                const std::vector<Observation>& found, std::size_t parts = 1) {
  const Measure& measure = measure_named(claim.of.measure);
  std::vector<Interval> values;
  values.reserve(found.size());
  for (const Observation& one : found)
    values.push_back(value_of(results, measure, one, risk_of_each(parts * found.size())));
  return values;
}

/// The intervals hold simultaneously, so a statistic of their ends bounds that of the true values.
Interval summary(const std::vector<Interval>& values, const Claim& claim) {
  const Measure& measure = measure_named(claim.of.measure);
  const auto statistic = [&](double Interval::*end) {
    std::vector<double> ends;
    ends.reserve(values.size());
    for (const Interval& value : values) ends.push_back(value.*end);
    if (claim.of.over == "median") return median(ends);
    return measure.power < 0 ? std::ranges::max(ends) : std::ranges::min(ends);
  };
  return {statistic(&Interval::low), statistic(&Interval::median), statistic(&Interval::high)};
}

std::vector<Interval> values_of(const Results& results, const Claim& claim) {
  const auto found = observe(results, claim.of, ClaimStatus::does_not_hold);
  if (!claim.per_group.empty()) {
    const auto others = observe(results, divisor_of(claim), ClaimStatus::not_tested);
    return {quotient(summary(values_on(results, claim, found, 2), claim),
                     summary(values_on(results, claim, others, 2), claim))};
  }
  const std::vector<Interval> values =
      is_ratio(claim) ? ratios_of(results, claim, found) : values_on(results, claim, found);
  return claim.of.over == "every" ? values : std::vector{summary(values, claim)};
}

ClaimStatus claim_status(const std::vector<Interval>& values, const Claim& claim) {
  const double lower = claim.at_least.value_or(0);
  const double upper = claim.at_most.value_or(HUGE_VAL);
  const auto outside = [&](const Interval& value) {
    return value.high < lower || value.low > upper;
  };
  const auto inside = [&](const Interval& value) {
    return value.low >= lower && value.high <= upper;
  };
  if (std::ranges::any_of(values, outside)) return ClaimStatus::does_not_hold;
  return std::ranges::all_of(values, inside) ? ClaimStatus::holds : ClaimStatus::unclear;
}

ClaimResult test_verdict(const std::vector<Verdict>& verdicts, const Claim& claim) {
  const std::string& name = claim.of.variant;
  for (const Verdict& verdict : verdicts) {
    if (verdict.subject->name != name) continue;
    const char* decision = name_of(verdict.decision);
    const std::string aside = verdict.by_speed_alone == verdict.decision
                                  ? ""
                                  : concat("; by speed alone ", name_of(verdict.by_speed_alone));
    return {&claim,
            verdict.decision == Decision::undecided   ? ClaimStatus::unclear
            : boost::iequals(claim.verdict, decision) ? ClaimStatus::holds
                                                      : ClaimStatus::does_not_hold,
            {},
            decision + aside};
  }
  return {&claim, ClaimStatus::not_tested, {}, name + " needs a GPU"};
}

}  // namespace

const char* name_of(ClaimStatus standing) {
  constexpr const char* names[] = {"holds", "does not hold", "unclear", "not tested"};
  return names[static_cast<int>(standing)];
}

bool selects(const Quantity& quantity, const CaseResult& result) {
  return (quantity.group.empty() ? !result.groups.empty()
                                 : contains(result.groups, quantity.group)) &&
         has_settings(result.settings, words(quantity.where));
}

std::string unmet_setting(const Quantity& quantity, const std::vector<const CaseResult*>& cases) {
  for (const std::string& list : words(quantity.where)) {
    const std::size_t values = list.find('=') + 1;
    for (const std::string& value : split(list.substr(values), ',')) {
      std::string setting = list.substr(0, values) + value;
      if (std::ranges::none_of(cases, [&](const CaseResult* c) {
            return selects(quantity, *c) && has_settings(c->settings, {setting});
          }))
        return setting;
    }
  }
  return "";
}

ClaimResult test_claim(const Results& results, const std::vector<Verdict>& verdicts,
                       const Claim& claim) {
  if (!claim.verdict.empty()) return test_verdict(verdicts, claim);
  try {
    if (claim.passes) {
      const std::size_t count = observe(results, claim.of, ClaimStatus::does_not_hold).size();
      return {&claim, ClaimStatus::holds, {}, "passed " + counted(count, "case")};
    }
    const std::vector<Interval> values = values_of(results, claim);
    // A stand-in can be as right or as accurate, but its speed and workspace are another design's.
    const Experiment& experiment = results.experiment.value();
    const bool by_stand_in = experiment.run_as(claim.of.variant) != claim.of.variant ||
                             experiment.run_as(claim.per) != claim.per;
    if (by_stand_in && measure_named(claim.of.measure).draws == nullptr)
      return {&claim, ClaimStatus::not_tested, values, ""};
    return {&claim, claim_status(values, claim), values, ""};
  } catch (const Obstacle& obstacle) {
    return {&claim, obstacle.standing, {}, obstacle.remark};
  }
}

std::vector<ClaimResult> test_claims(const Results& results, const std::vector<Verdict>& verdicts) {
  std::vector<ClaimResult> tested;
  if (!results.experiment || !results.whole()) return tested;
  for (const Claim& claim : results.experiment->claims)
    tested.push_back(test_claim(results, verdicts, claim));
  return tested;
}

}  // namespace assay
