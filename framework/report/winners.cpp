#include "report/winners.hpp"

#include "analysis/comparison.hpp"
#include "base/text.hpp"
#include "report/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

double run_ms(const VariantResult& entry) { return median(times_ms(entry, Metric::run)); }

/// Returns null if nothing was timed.
const VariantResult* fastest(const CaseResult& result) {
  const VariantResult* best = nullptr;
  for (const VariantResult& entry : result.entries) {
    if (!entry.samples.empty() && (best == nullptr || run_ms(entry) < run_ms(*best))) best = &entry;
  }
  return best;
}

/// A file may have as few as five samples, whose whole range misses the median once in 16 times.
double risk_for(const CaseResult& result, const VariantResult& a, const VariantResult& b) {
  const double shared = risk_of_each(result.entries.size() - 1);
  const auto pairs = static_cast<int>(std::min(a.samples.size(), b.samples.size()));
  return std::max(shared, std::ldexp(2.0, -std::max(pairs, 5)));
}

/// Returns the variant that is shown to be faster than all the others, or an empty string.
std::string winner(const Results& results, const CaseResult& result) {
  const VariantResult* best = fastest(result);
  if (best == nullptr) return "";
  const bool clear = std::ranges::all_of(result.entries, [&](const VariantResult& other) {
    if (&other == best || other.samples.empty()) return true;
    const double risk = risk_for(result, *best, other);
    return compare(*best, other, Metric::run, {results.margin}, risk).relation == Relation::faster;
  });
  return clear ? best->variant : "";
}

std::vector<Cases> contested_jobs(const Results& results) {
  std::vector<Cases> jobs = timed_jobs(results);
  for (Cases& cases : jobs)
    std::erase_if(cases, [](const CaseResult* c) { return fastest(*c) == nullptr; });
  std::erase_if(jobs, [](const Cases& cases) { return variants_in(cases).size() < 2; });
  return jobs;
}

}  // namespace

void write_winners(Document& document, const Results& results) {
  for (const Cases& cases : contested_jobs(results)) {
    const CaseNames names(cases);
    Table table{{{"case"}, {"winner"}}};
    const std::vector<std::string> variants = variants_in(cases);
    for (const std::string& variant : variants)
      table.columns.push_back({.title = short_name(variant), .numeric = true, .shaded = true});
    for (const CaseResult* result : cases) {
      const std::string name = winner(results, *result);
      const double best_ms = run_ms(*fastest(*result));
      auto& row = table.rows.emplace_back();
      row = {names.own(*result), name.empty() ? "unclear" : short_name(name)};
      for (const std::string& variant : variants) {
        const VariantResult* entry = result->entry(variant);
        row.push_back(entry == nullptr         ? ""
                      : entry->samples.empty() ? name_of(entry->outcome)
                                               : significant(run_ms(*entry) / best_ms));
      }
    }
    document.heading(fmt::format("Who wins {} on {}", cases[0]->operation, cases[0]->device));
    const std::string shared = names.shared();
    document.paragraph("Median run time, as a multiple of the fastest" +
                       (shared.empty() ? "" : ", with " + shared) + ".");
    document.table(table);
  }
}

std::string winners_text(const Results& results) {
  std::vector<std::string> sentences;
  for (const Cases& cases : contested_jobs(results)) {
    std::map<std::string, std::size_t> wins;
    for (const CaseResult* result : cases) ++wins[winner(results, *result)];
    wins.erase("");
    const auto leader =
        std::ranges::max_element(wins, {}, [](const auto& pair) { return pair.second; });
    sentences.push_back(leader == wins.end()
                            ? fmt::format("No variant of {} is clearly the fastest on any case.",
                                          cases[0]->operation)
                            : fmt::format("{} is the fastest on {} of {}.", leader->first,
                                          leader->second, counted(cases.size(), "case")));
  }
  return join(sentences, " ");
}

}  // namespace assay
