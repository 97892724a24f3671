#include "analysis/features.hpp"

#include "base/number.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace assay {
namespace {

constexpr std::size_t max_listed_numbers = 6;
constexpr std::size_t max_listed_words = 16;

Feature listed_feature(const std::string& name, const std::vector<std::string>& texts) {
  const std::set<std::string> distinct(texts.begin(), texts.end());
  Feature feature{name, {distinct.begin(), distinct.end()}};
  std::ranges::stable_sort(feature.classes, {},
                           [](const std::string& text) { return parse_real(text).value_or(0); });
  for (const std::string& text : texts)
    feature.class_of.push_back(std::ranges::find(feature.classes, text) - feature.classes.begin());
  return feature;
}

std::string edge_text(double edge) {
  return edge < 1e5 ? fmt::format("{:g}", edge)
                    : fmt::format("{:g}e{}", edge / std::pow(10, std::floor(std::log10(edge))),
                                  std::floor(std::log10(edge)));
}

/// The edges are quantiles, rounded to one digit where that keeps them apart.
Feature ranged_feature(const std::string& name, const std::vector<double>& values,
                       std::size_t ranges) {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  const int digits = sorted.back() > 30 * sorted.front() ? 1 : 2;
  Feature feature{name};
  std::vector<double>& edges = feature.edges;
  for (std::size_t i = 1; i < ranges; ++i) {
    const double edge =
        parse_real(fmt::format("{:.{}g}", sorted[i * sorted.size() / ranges], digits)).value_or(0);
    if (edge > (edges.empty() ? sorted.front() : edges.back()) && edge <= sorted.back())
      edges.push_back(edge);
  }
  for (std::size_t i = 0; i < edges.size(); ++i)
    feature.classes.push_back((i == 0 ? "under " : edge_text(edges[i - 1]) + " to ") +
                              edge_text(edges[i]));
  if (!edges.empty()) feature.classes.push_back(edge_text(edges.back()) + " or more");
  for (const double value : values)
    feature.class_of.push_back(std::ranges::upper_bound(edges, value) - edges.begin());
  return feature;
}

void add_parameter(const std::vector<const CaseResult*>& cases, const std::string& name,
                   std::size_t ranges, std::vector<Feature>& features) {
  std::vector<std::string> texts;
  std::vector<std::string> dimensions;
  std::vector<double> sizes;
  for (const CaseResult* result : cases) {
    const auto value = result->settings.find(name);
    const bool is_set = value != result->settings.end();
    texts.push_back(is_set ? text_of(value->second) : "default");
    dimensions.push_back(std::to_string(std::ranges::count(texts.back(), 'x') + 1));
    if (const auto size = is_set ? magnitude_of(value->second) : std::nullopt)
      sizes.push_back(*size);
  }
  const std::size_t distinct = std::set(texts.begin(), texts.end()).size();
  if (sizes.size() == cases.size() && distinct > max_listed_numbers) {
    const Feature extents = listed_feature(name + " axes", dimensions);
    features.push_back(ranged_feature(
        extents.classes == std::vector<std::string>{"1"} ? name : name + " size", sizes, ranges));
    features.push_back(extents);
    return;
  }
  for (std::string& text : texts) {
    if (distinct > max_listed_words && text != "default") text = "given";
  }
  features.push_back(listed_feature(name, texts));
}

/// Holds for the cases whose class is from `first` to `last`.
struct Condition {
  std::string text() const {
    if (feature->edges.empty()) return feature->name + "=" + feature->classes[first];
    return first == 0 ? feature->name + " < " + edge_text(feature->edges[last])
                      : feature->name + " >= " + edge_text(feature->edges[first - 1]);
  }

  const Feature* feature;
  std::size_t first;
  std::size_t last;
};

std::vector<Condition> conditions_on(const std::vector<Feature>& features) {
  std::vector<Condition> conditions;
  for (const Feature& feature : features) {
    for (std::size_t i = 0; i < feature.edges.size(); ++i)
      conditions.insert(conditions.end(),
                        {{&feature, 0, i}, {&feature, i + 1, feature.edges.size()}});
    for (std::size_t i = 0; feature.edges.empty() && i < feature.classes.size(); ++i)
      conditions.push_back({&feature, i, i});
  }
  return conditions;
}

}  // namespace

std::vector<Feature> features_of(const std::vector<const CaseResult*>& cases, std::size_t ranges) {
  if (cases.empty()) return {};
  std::set<std::string> names;
  std::vector<double> items;
  for (const CaseResult* result : cases) {
    for (const auto& [name, value] : result->settings) names.insert(name);
    items.push_back(result->work.items);
  }
  std::vector<Feature> features;
  for (const std::string& name : names) add_parameter(cases, name, ranges, features);
  const Feature work = ranged_feature("total " + cases[0]->unit, items, ranges);
  if (std::ranges::count(features, work.class_of, &Feature::class_of) == 0)
    features.push_back(work);
  std::erase_if(features, [](const Feature& feature) { return feature.classes.size() < 2; });
  return features;
}

// Each step adds the condition that most improves the harmonic mean of precision and recall.
std::string region_of(const std::vector<const CaseResult*>& cases,
                      const std::vector<bool>& marked) {
  const auto all_marked = static_cast<double>(std::ranges::count(marked, true));
  if (all_marked < 3) return "";
  const std::vector<Feature> features = features_of(cases, 16);
  const auto score = [&](const std::vector<bool>& inside) {
    double hits = 0;
    for (std::size_t i = 0; i < inside.size(); ++i) hits += inside[i] && marked[i] ? 1 : 0;
    const auto size = static_cast<double>(std::ranges::count(inside, true));
    return hits < 0.7 * all_marked ? 0 : 2 * hits / (size + all_marked);
  };
  std::vector<std::string> texts;
  std::vector<bool> inside(cases.size(), true);
  for (std::size_t step = 0; step < 3 && texts.size() == step; ++step) {
    const std::vector<bool> before = inside;
    double best = 1.08 * score(before);
    for (const Condition& condition : conditions_on(features)) {
      std::vector<bool> narrower = before;
      for (std::size_t i = 0; i < narrower.size(); ++i) {
        const std::size_t own = condition.feature->class_of[i];
        narrower[i] = narrower[i] && own >= condition.first && own <= condition.last;
      }
      if (score(narrower) <= best) continue;
      best = score(narrower);
      inside = narrower;
      texts.resize(step);
      texts.push_back(condition.text());
    }
  }
  return score(inside) < 0.4 ? "" : in_prose(texts);
}

std::vector<Feature> most_telling(const std::vector<Feature>& features,
                                  const std::vector<std::string>& labels) {
  if (features.size() <= 2) return features;
  // The score counts the cases whose cell's other cases share their label, so that many small cells
  // gain nothing by chance.
  const auto score = [&](const Feature& a, const Feature& b) {
    std::map<std::pair<std::size_t, std::size_t>, std::map<std::string_view, double>> cells;
    for (std::size_t i = 0; i < labels.size(); ++i)
      ++cells[{a.class_of[i], b.class_of[i]}][labels[i]];
    double agreeing = 0;
    for (const auto& [cell, counts] : cells) {
      double size = 0;
      for (const auto& [label, count] : counts) size += count;
      for (const auto& [label, count] : counts)
        agreeing += count * (count - 1) / std::max(size - 1, 1.0);
    }
    return agreeing;
  };
  std::vector<Feature> best;
  double best_score = -1;
  for (std::size_t i = 0; i < features.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double own = score(features[i], features[j]);
      if (own > best_score) best = {features[j], features[i]};
      best_score = std::max(best_score, own);
    }
  }
  return best;
}

}  // namespace assay
