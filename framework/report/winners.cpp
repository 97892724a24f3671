#include "report/winners.hpp"

#include "analysis/features.hpp"
#include "analysis/ranking.hpp"
#include "base/text.hpp"
#include "report/cases.hpp"
#include "report/numbers.hpp"
#include "report/verdicts.hpp"

#include <fmt/format.h>

#include <cmath>

namespace assay {
namespace {

constexpr std::size_t map_ranges = 6;
constexpr std::size_t map_colours = 8;

std::vector<Ranking> rankings_among(const Results& results, const Cases& cases) {
  if (variants_in(cases).size() < 2) return {};
  return rankings_of(JobTable(results, cases[0]->operation, cases[0]->device));
}

Cases cases_of(const std::vector<Ranking>& rankings) {
  Cases cases;
  cases.reserve(rankings.size());
  for (const Ranking& ranking : rankings) cases.push_back(ranking.result);
  return cases;
}

const char* shade_of(double ratio) {
  return ratio <= 1.03 ? "h0" : ratio <= 1.25 ? "h1" : ratio <= 2 ? "h2" : "";
}

void write_named(Document& document, const std::vector<Ranking>& rankings) {
  const CaseNames names(cases_of(rankings));
  const std::vector<std::string> variants = variants_in(cases_of(rankings));
  Table table{{{"case"}, {"winner"}}};
  for (const std::string& variant : variants) table.columns.push_back({short_name(variant), true});
  for (const Ranking& ranking : rankings) {
    auto& row = table.rows.emplace_back();
    row = {names.own(*ranking.result),
           ranking.clear ? short_name(ranking.fastest) : "none is clear"};
    for (const std::string& variant : variants) {
      const VariantResult* entry = ranking.result->entry(variant);
      const auto ratio = ranking.ratios.find(variant);
      if (ratio != ranking.ratios.end()) table.style(row.size(), shade_of(ratio->second));
      row.push_back(ratio != ranking.ratios.end() ? significant(ratio->second)
                    : entry != nullptr            ? name_of(entry->outcome)
                                                  : "");
    }
  }
  const std::string shared = names.shared();
  document.paragraph("Run time, as a multiple of the fastest" +
                     (shared.empty() ? "" : ", with " + shared) + ".");
  document.table(table);
}

/// A variant that gets DROP wins a case only if no other is within the margin of it.
std::vector<std::string> credited(const Results& results, const std::vector<Ranking>& rankings,
                                  const std::vector<Verdict>& verdicts) {
  std::vector<std::string> going;
  for (const Verdict& verdict : verdicts) {
    if (verdict.decision == Decision::drop || verdict.decision == Decision::broken)
      going.push_back(verdict.subject->name);
  }
  std::vector<std::string> winners;
  for (const Ranking& ranking : rankings) {
    const double fastest_ms =
        median(times_ms(*ranking.result->entry(ranking.fastest), Metric::run));
    std::pair best(1 + std::max(results.margin, results.floor_ms / fastest_ms), ranking.fastest);
    for (const auto& [variant, ratio] : ranking.ratios) {
      if (!contains(going, variant) && contains(going, ranking.fastest))
        best = std::min(best, {ratio, variant});
    }
    winners.push_back(best.second);
  }
  return winners;
}

Table summary_of(const Results& results, const std::vector<Ranking>& rankings,
                 const std::vector<Verdict>& verdicts) {
  Table table{
      .columns =
          {{"variant"}, {"verdict"}, {"cases", true}, {"mean", true}, {"worst", true}, {"at"}},
      .essential = true};
  std::multimap<double, std::pair<std::vector<std::string>, std::string>> by_mean;
  for (const std::string& variant : variants_in(cases_of(rankings))) {
    double logs = 0;
    int count = 0;
    const Ranking* worst = nullptr;
    for (const Ranking& ranking : rankings) {
      if (!ranking.ratios.contains(variant) || ranking.result->draws.empty()) continue;
      logs += std::log(ranking.ratios.at(variant));
      ++count;
      if (worst == nullptr || ranking.ratios.at(variant) > worst->ratios.at(variant))
        worst = &ranking;
    }
    if (worst == nullptr) continue;
    const auto verdict =
        std::ranges::find(verdicts, variant, [](const Verdict& v) { return v.subject->name; });
    const Statement answer = verdict != verdicts.end() ? answer_of(results, *verdict) : Statement{};
    by_mean.emplace(
        logs / count,
        std::pair(std::vector{short_name(variant), answer.label, std::to_string(count),
                              significant(std::exp(logs / count)),
                              significant(worst->ratios.at(variant)), worst->result->label},
                  answer.label.empty() ? "" : class_of(answer.tone)));
  }
  for (const auto& [mean, row] : by_mean) {
    table.rows.push_back(row.first);
    table.style(1, row.second);
  }
  return table;
}

void write_map(Document& document, const std::vector<Ranking>& rankings,
               const std::vector<std::string>& winners) {
  std::vector<Feature> axes = most_telling(features_of(cases_of(rankings), map_ranges), winners);
  if (axes.empty()) return;
  if (axes.size() == 1)
    axes.push_back({.classes = {"winner"}, .class_of = std::vector<std::size_t>(winners.size())});
  if (axes[0].classes.size() < axes[1].classes.size()) std::swap(axes[0], axes[1]);
  std::map<std::pair<std::size_t, std::size_t>, std::map<std::string, int>> cells;
  for (std::size_t i = 0; i < winners.size(); ++i)
    ++cells[{axes[0].class_of[i], axes[1].class_of[i]}][winners[i]];

  Table table{.columns = {{axes[0].name}}, .essential = true};
  for (const std::string& name : axes[1].classes)
    table.columns.push_back({join(words(axes[1].name + " " + name), " ")});
  std::vector<std::string> coloured;
  for (std::size_t row = 0; row < axes[0].classes.size(); ++row) {
    table.rows.push_back({axes[0].classes[row]});
    table.rows.back().resize(table.columns.size());
    for (std::size_t column = 0; column < axes[1].classes.size(); ++column) {
      const std::map<std::string, int>& counts = cells[{row, column}];
      if (counts.empty()) continue;
      int all = 0;
      for (const auto& [variant, count] : counts) all += count;
      const auto& [winner, wins] =
          *std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; });
      if (!contains(coloured, winner)) coloured.push_back(winner);
      table.rows.back()[column + 1] = fmt::format("{} {}/{}", short_name(winner), wins, all);
      table.style(column + 1,
                  fmt::format("v{}", (std::ranges::find(coloured, winner) - coloured.begin()) %
                                         map_colours));
    }
  }
  document.paragraph(
      "The variant that runs fastest most often, and on how many of the cases there. One that gets "
      "DROP is "
      "credited only where it leads by the margin.");
  document.table(table);
}

}  // namespace

void write_winners(Document& document, const Results& results,
                   const std::vector<Verdict>& verdicts) {
  for (const Cases& cases : timed_jobs(results)) {
    const std::vector<Ranking> rankings = rankings_among(results, cases);
    if (rankings.empty()) continue;
    document.heading(fmt::format("Who wins {} on {}", cases[0]->operation, cases[0]->device));
    if (!cases[0]->drawn) {
      write_named(document, rankings);
      continue;
    }
    if (std::ranges::none_of(results.variants, &VariantRecord::is_old_build))
      write_map(document, rankings, credited(results, rankings, verdicts));
    document.paragraph(
        "Run time on the drawn cases, as a multiple of the fastest: the geometric mean, and the "
        "worst.");
    document.table(summary_of(results, rankings, verdicts));
  }
}

std::string winners_text(const Results& results) {
  std::vector<std::string> sentences;
  for (const Cases& cases : timed_jobs(results)) {
    const std::vector<Ranking> rankings = rankings_among(results, cases);
    if (rankings.empty()) continue;
    std::map<std::string, std::size_t> wins;
    for (const Ranking& ranking : rankings) {
      if (ranking.clear) ++wins[ranking.fastest];
    }
    const auto leader =
        std::ranges::max_element(wins, {}, [](const auto& pair) { return pair.second; });
    sentences.push_back(leader == wins.end()
                            ? fmt::format("No variant of {} is clearly the fastest on any case.",
                                          cases[0]->operation)
                            : fmt::format("{} is the fastest on {} of {}.", leader->first,
                                          leader->second, counted(rankings.size(), "case")));
  }
  return join(sentences, " ");
}

}  // namespace assay
