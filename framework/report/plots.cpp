#include "report/plots.hpp"

#include "analysis/claims.hpp"
#include "analysis/ranking.hpp"
#include "base/text.hpp"
#include "model/settings.hpp"
#include "report/cases.hpp"
#include "report/numbers.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr std::size_t max_categories = 24;
constexpr std::size_t max_facets = 12;
constexpr std::size_t max_rows = 40;

/// Groups the cases by key, in order of first appearance.
template <class Key>
std::vector<Cases> grouped(const Cases& cases, Key key_of) {
  std::map<std::string, std::size_t> places;
  std::vector<Cases> groups;
  for (const CaseResult* result : cases) {
    const auto [place, is_new] = places.emplace(key_of(*result), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(result);
  }
  return groups;
}

/// Returns the keys in the order in which the label shows them.
std::vector<std::string> keys_of(const CaseResult& result) {
  std::vector<std::string> keys = words(result.label);
  for (std::string& key : keys) key.resize(std::min(key.find('='), key.size()));
  return keys;
}

/// Returns the value as the label writes it.
std::string shown_value(const CaseResult& result, const std::string& key) {
  for (const std::string& pair : words(result.label)) {
    if (pair.starts_with(key + "=")) return pair.substr(key.size() + 1);
  }
  return "";
}

std::vector<Cases> grouped_by(const Cases& cases, const std::string& key) {
  return grouped(cases, [&](const CaseResult& result) {
    return result.settings.contains(key) ? text_of(result.settings.at(key)) : "";
  });
}

std::optional<double> size_of(const CaseResult* result, const std::string& key) {
  const auto value = result->settings.find(key);
  return value == result->settings.end() ? std::nullopt : magnitude_of(value->second);
}

/// Groups cases that differ in nothing but `key` and the numbers that rise with it.
std::vector<Cases> facets_along(const Cases& cases, const std::string& key) {
  const std::vector<Cases> groups = grouped_by(cases, key);
  std::vector<std::pair<std::optional<double>, const CaseResult*>> rising;
  rising.reserve(groups.size());
  for (const Cases& group : groups) rising.emplace_back(size_of(group[0], key), group[0]);
  std::ranges::sort(rising);
  std::vector<std::string> tied;
  for (const std::string& other : keys_of(*cases[0])) {
    if (size_of(cases[0], other) && grouped_by(cases, other) == groups &&
        std::ranges::is_sorted(rising, {},
                               [&](const auto& one) { return size_of(one.second, other); })) {
      tied.push_back(other);
    }
  }
  return grouped(cases, [&](const CaseResult& result) {
    std::vector<std::string> rest = words(full_name(result));
    std::erase_if(rest, [&](const std::string& pair) {
      return contains(tied, pair.substr(0, pair.find('=')));
    });
    return join(rest, " ");
  });
}

struct Swept {
  std::string key;
  std::vector<Cases> facets;
};

/// Chooses for the x axis the numeric parameter that gives the fewest plots.
Swept swept_among(const Cases& cases) {
  Swept best{"", grouped(cases, full_name)};
  for (const std::string& key : keys_of(*cases[0])) {
    if (!std::ranges::all_of(cases,
                             [&](const CaseResult* c) { return size_of(c, key).has_value(); }))
      continue;
    std::vector<Cases> facets = facets_along(cases, key);
    if (facets.size() < best.facets.size()) best = {key, std::move(facets)};
  }
  return best;
}

std::string text_settings(const CaseResult& result) {
  std::string text;
  for (const auto& [key, value] : result.settings) {
    if (!magnitude_of(value)) text.append(key).append("=").append(text_of(value)).append(" ");
  }
  return text;
}

class Plotter {
 public:
  Plotter(const Results& results, std::string group, const Measure& measure,
          std::vector<Plot>& plots)
      : results_(results), group_(std::move(group)), measure_(measure), plots_(plots) {}

  void add(const Cases& cases) {
    if (cases.empty()) return;
    if (has_published_summary()) return add_plot(cases, Plot::histogram);
    const Swept swept = swept_among(cases);
    const auto too_long = [](const Cases& facet) { return facet.size() > max_categories; };
    if (too_long(cases) &&
        (swept.facets.size() > max_facets || std::ranges::any_of(swept.facets, too_long))) {
      std::vector<Cases> kinds = grouped(cases, text_settings);
      if (kinds.size() > max_facets) kinds.assign(1, cases);
      for (const Cases& alike : kinds)
        add_plot(alike, alike.size() > max_rows ? Plot::histogram : Plot::rows);
      return;
    }
    Cases rest;
    for (Cases facet : swept.facets) {
      if (facet.size() < 3) {
        rest.insert(rest.end(), facet.begin(), facet.end());
        continue;
      }
      const auto size = [&](const CaseResult* c) { return size_of(c, swept.key); };
      if (!std::ranges::is_sorted(facet, std::greater{}, size))
        std::ranges::stable_sort(facet, {}, size);
      add_plot(facet, Plot::curves, swept.key);
    }
    if (!rest.empty()) add_plot(rest, Plot::rows);
  }

 private:
  bool has_published_summary() const {
    return results_.experiment &&
           std::ranges::any_of(results_.experiment->published, [&](const PublishedFigure& f) {
             return f.of.over != "every" && f.of.group == group_ && f.of.measure == measure_.name;
           });
  }

  void add_plot(const Cases& cases, Plot::Kind kind, const std::string& key = "") {
    const CaseNames names(cases);
    const std::string unit = unit_of(measure_, cases[0]->unit);
    const auto device = results_.devices.find(cases[0]->device);
    if (device == results_.devices.end()) return;
    Plot plot{.kind = kind,
              .title = cases[0]->operation + (group_.empty() ? "" : ", " + group_) + ", on " +
                       device->second.model,
              .subtitle = names.shared(),
              .category_title = key,
              .value_title = measure_.words + (unit.empty() ? "" : ", " + unit)};
    for (const CaseResult* result : cases) {
      plot.categories.push_back(key.empty() ? names.own(*result) : shown_value(*result, key));
      if (!key.empty()) plot.sizes.push_back(size_of(result, key).value_or(0));
    }

    const std::vector<std::string> variants = variants_in(cases);
    for (std::size_t i = 0; i < variants.size(); ++i)
      plot.series.push_back(
          {short_name(variants[i]), Series::measured, i, measured(cases, variants[i])});
    if (std::ranges::all_of(plot.series, [](const Series& s) { return s.points.empty(); })) return;
    add_published(plot, cases, variants);
    plot.series.push_back({"ceiling", Series::ceiling, 0, ceilings(cases)});
    std::erase_if(plot.series, [](const Series& series) { return series.points.empty(); });
    plots_.push_back(plot);
  }

  std::vector<Point> measured(const Cases& cases, const std::string& variant) const {
    std::vector<Point> points;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const VariantResult* entry = cases[i]->entry(variant);
      if (entry == nullptr || !measure_.available(results_, *entry)) continue;
      Interval value = measure_.of(results_, *cases[i], *entry, 0.05);
      if (measure_.power != 0 && std::ssize(entry->samples) < min_samples(0.05))
        value.low = value.high = value.median;
      points.push_back({i, value});
    }
    return points;
  }

  std::vector<Point> ceilings(const Cases& cases) const {
    std::vector<Point> points;
    for (std::size_t i = 0; i < cases.size() && measure_.power != 0; ++i) {
      const double time = min_ms(results_, *cases[i]);
      const double scale = measure_.scale(results_, *cases[i], {});
      const double value = measure_.power > 0 ? scale * time : scale / time;
      if (time > 0) points.push_back({i, {value, value, value}});
    }
    return points;
  }

  /// A histogram shows the figures that summarise many cases. Other plots show per-case figures.
  void add_published(Plot& plot, const Cases& cases,
                     const std::vector<std::string>& variants) const {
    if (!results_.experiment) return;
    std::map<std::string, Series> by_name;
    for (const PublishedFigure& figure : results_.experiment->published) {
      const bool summary = figure.of.over != "every";
      if (figure.of.measure != measure_.name || summary != (plot.kind == Plot::histogram)) continue;
      if (!figure.of.group.empty() && figure.of.group != group_) continue;
      const std::string name = short_name(figure.of.variant) + ", published" +
                               (summary ? " " + figure.of.over : "") +
                               (figure.checked ? "" : " (unchecked)");
      const auto ours = std::ranges::find(variants, results_.experiment->run_as(figure.of.variant));
      if (ours == variants.end()) continue;
      const auto style = static_cast<std::size_t>(ours - variants.begin());
      Series& series =
          by_name.emplace(name, Series{name, Series::published, style, {}}).first->second;
      for (std::size_t i = 0; i < cases.size(); ++i) {
        if (selects(figure.of, *cases[i]))
          series.points.push_back({i, {figure.value, figure.value, figure.value}});
      }
    }
    for (auto& [name, series] : by_name) {
      std::ranges::sort(series.points, {}, &Point::category);
      plot.series.push_back(series);
    }
  }

  const Results& results_;
  std::string group_;
  const Measure& measure_;
  std::vector<Plot>& plots_;
};

/// The rates of drawn cases have little in common, so a search shows how far each variant is
/// behind.
void add_search_plot(const Results& results, const CaseResult& member, std::vector<Plot>& plots) {
  std::map<std::string, std::vector<double>> ratios;
  for (const Ranking& ranking : rankings_of(JobTable(results, member.operation, member.device))) {
    for (const auto& [variant, ratio] : ranking.ratios) {
      if (!ranking.result->draws.empty()) ratios[variant].push_back(ratio);
    }
  }
  if (ratios.size() < 2) return;
  std::multimap<double, std::pair<std::string, Interval>> by_median;
  for (auto& [variant, own] : ratios) {
    std::ranges::sort(own);
    by_median.emplace(median(own), std::pair(variant, Interval{own[own.size() / 10], median(own),
                                                               own[own.size() * 9 / 10]}));
  }
  Plot& plot = plots.emplace_back(
      Plot{.kind = Plot::rows,
           .title = member.operation + ", on " + results.devices.at(member.device).model,
           .subtitle = "the cases drawn from the domain",
           .value_title = "run time, as a multiple of the fastest",
           .series = {{"the median, and the 10th to the 90th percentile"}}});
  for (const auto& [middle, one] : by_median) {
    plot.series[0].points.push_back({plot.categories.size(), one.second});
    plot.categories.push_back(short_name(one.first));
  }
  plot.spans_intervals = true;
}

}  // namespace

std::vector<Plot> plots_of(const Results& results) {
  std::vector<Plot> plots;
  if (!results.experiment) {
    for (const Cases& cases : timed_jobs(results)) {
      cases[0]->drawn ? add_search_plot(results, *cases[0], plots)
                      : Plotter(results, "", measure_named("rate"), plots).add(cases);
    }
    return plots;
  }
  for (const CaseGroup& group : results.experiment->groups) {
    for (const Cases& cases : cases_in(results, group))
      Plotter(results, group.name, measure_named(group.plot), plots).add(cases);
  }
  return plots;
}

}  // namespace assay
