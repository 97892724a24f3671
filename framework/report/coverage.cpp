#include "report/coverage.hpp"

#include "base/text.hpp"
#include "model/plugin_info.hpp"
#include "report/cases.hpp"

#include <assay/error.hpp>

#include <set>

namespace assay {
namespace {

/// Lists the values of a parameter if they are few, and otherwise gives the smallest and largest.
std::string values_text(const std::set<Value>& values) {
  std::vector<std::string> texts;
  std::map<double, std::string> by_size;
  for (const Value& value : values) {
    texts.push_back(text_of(value));
    if (const auto size = magnitude_of(value)) by_size[*size] = texts.back();
  }
  if (by_size.size() > 4) return by_size.begin()->second + " to " + by_size.rbegin()->second;
  return texts.size() > 16 ? counted(texts.size(), "value") : join(texts, ", ");
}

/// Returns nothing if the variant failed, or had no drawn case.
std::string coverage_text(const Results& results, const std::string& variant) {
  std::map<std::string, std::set<Value>> values;
  std::map<std::string, std::size_t> times_set;
  const CaseResult* largest = nullptr;
  std::size_t passed = 0;
  std::size_t drawn = 0;
  for (const CaseResult& result : results.cases) {
    const VariantResult* entry = result.entry(variant);
    if (entry != nullptr && is_failure(entry->outcome)) return "";
    if (entry == nullptr || entry->outcome != Outcome::passed || result.timed) continue;
    drawn += result.drawn ? 1 : 0;
    if (largest == nullptr || result.work.items > largest->work.items) largest = &result;
    ++passed;
    for (const auto& [name, value] : result.settings) {
      values[name].insert(value);
      ++times_set[name];
    }
  }
  if (drawn == 0) return "";
  std::vector<std::string> parts;
  parts.reserve(values.size());
  for (const auto& [name, taken] : values)
    parts.push_back(
        concat(name, " ", values_text(taken), times_set[name] < passed ? " and its default" : ""));
  return concat(counted(drawn, "drawn case"), ", with seed ", results.seed, ". The cases covered ",
                join(parts, "; "), ". The largest had ", text_of(largest->work.items), " ",
                largest->unit, ": ", largest->label, ".");
}

void write_weak_bounds(Document& document, const Results& results) {
  Cases weak;
  for (const CaseResult& result : results.cases) {
    if (std::ranges::any_of(result.entries, &VariantResult::weak_bound)) weak.push_back(&result);
  }
  if (weak.empty()) return;
  document.paragraph(concat("On ", full_name(*weak[0]),
                            weak.size() > 1 ? " and " + counted(weak.size() - 1, "other case") : "",
                            " the error bound is so wide that an output of zeros would pass too, "
                            "so a pass there shows little."));
}

std::string absent_detectors_text(const VariantRecord& variant) {
  std::vector<std::string> parts{"allocation (temporaries count as workspace)"};
  if (!variant.has("deterministic")) parts.emplace_back("determinism (it is not claimed)");
  if (variant.device == cpu_device) {
    parts.emplace_back("stream order and stream capture (the CPU has no stream)");
  } else if (variant.has("synchronises")) {
    parts.emplace_back("stream order and stream capture (synchronises is declared)");
  } else if (variant.has("allocates")) {
    parts.emplace_back("stream capture (allocates is declared)");
  }
  return join(parts, "; ");
}

}  // namespace

void write_absent_detectors(Document& document, const Results& results) {
  std::map<std::string, std::vector<std::string>> groups;
  for (const VariantRecord& variant : results.variants) {
    if (!variant.has("python") || !results.devices.contains(variant.device)) continue;
    std::vector<std::string>& names = groups[absent_detectors_text(variant)];
    const std::string name = variant.name.substr(0, variant.name.find(':'));
    if (!contains(names, name)) names.push_back(name);
  }
  for (const auto& [text, names] : groups)
    document.paragraph(
        concat("These detectors did not apply to ", in_prose(names), ", in Python: ", text, "."));
}

void write_coverage(Document& document, const Results& results) {
  // Variants that support the same cases get the same ones, and share a paragraph.
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  std::map<std::string, std::vector<std::string>> by_date;
  for (const VariantRecord& variant : results.variants) {
    if (!variant.checked_on.empty()) by_date[variant.checked_on].push_back(variant.name);
    const std::string text = coverage_text(results, variant.name);
    if (text.empty()) continue;
    auto group =
        std::ranges::find_if(groups, [&](const auto& known) { return known.first == text; });
    if (group == groups.end()) group = groups.insert(group, {text, {}});
    group->second.push_back(variant.name);
  }
  for (const auto& [text, names] : groups) document.paragraph(in_prose(names) + " passed " + text);
  for (const auto& [date, names] : by_date)
    document.paragraph(concat("Not checked again, being unchanged since a pass at ", date, ": ",
                              in_prose(names), "."));
  write_absent_detectors(document, results);
  write_weak_bounds(document, results);
}

}  // namespace assay
