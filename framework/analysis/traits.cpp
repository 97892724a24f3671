#include "analysis/traits.hpp"

#include "base/text.hpp"

namespace assay {
namespace {

/// A label leaves out a parameter that has its default, so only the cases that set it count.
std::string parameter_equal_to(const Trait& trait, const std::vector<const CaseResult*>& cases) {
  std::map<std::string, std::size_t> agreeing;
  std::map<std::string, std::size_t> setting;
  for (std::size_t c = 0; c < cases.size(); ++c) {
    for (const auto& [name, value] : cases[c]->settings) {
      ++setting[name];
      agreeing[name] += text_of(value) == text_of(trait.values[c]) ? 1 : 0;
    }
  }
  for (const auto& [name, count] : setting) {
    if (agreeing[name] == count && 4 * count >= cases.size()) return name;
  }
  return "";
}

Trait trait_from(const std::string& source, const Value& sample,
                 const std::vector<const CaseResult*>& cases) {
  Trait trait{source, source};
  const Value absent = std::holds_alternative<std::string>(sample) ? Value("") : std::int64_t{0};
  for (const CaseResult* result : cases) {
    const auto found = result->traits.find(source);
    trait.values.push_back(found != result->traits.end() ? found->second : absent);
  }
  if (contains(source, '.')) trait.name = parameter_equal_to(trait, cases);
  return trait;
}

bool follows_from(const Trait& trait, const std::vector<Trait>& known) {
  const auto is_product = [&](const Trait& a, const Trait& b) {
    if (trait.is_text() || a.is_text() || b.is_text()) return false;
    for (std::size_t c = 0; c < trait.values.size(); ++c) {
      if (trait.number(c) != a.number(c) * b.number(c)) return false;
    }
    return true;
  };
  for (const Trait& a : known) {
    if (a.values == trait.values) return true;
    if (trait.name.empty() &&
        std::ranges::any_of(known, [&](const Trait& b) { return is_product(a, b); }))
      return true;
  }
  return false;
}

}  // namespace

std::vector<Trait> traits_of(const std::vector<const CaseResult*>& cases) {
  Settings samples;
  for (const CaseResult* result : cases)
    samples.insert(result->traits.begin(), result->traits.end());
  std::vector<Trait> all;
  for (const auto& [source, sample] : samples) all.push_back(trait_from(source, sample, cases));
  // Of those that say the same, the one with the plainest name stays.
  std::ranges::stable_sort(all, {}, [](const Trait& trait) {
    return trait.name == trait.source        ? 0
           : !trait.name.empty()             ? 1
           : trait.source.ends_with(".size") ? 3
                                             : 2;
  });

  std::vector<Trait> kept;
  for (Trait& trait : all) {
    const bool varies = std::ranges::count(trait.values, trait.values[0]) < std::ssize(cases);
    if (!varies || follows_from(trait, kept)) continue;
    if (trait.name.empty() || find_by_name(kept, trait.name) != nullptr) {
      trait.name = trait.source;
      std::erase_if(trait.name, [](char letter) { return letter == '[' || letter == ']'; });
      std::ranges::replace(trait.name, '.', '_');
    }
    kept.push_back(std::move(trait));
  }
  return kept;
}

}  // namespace assay
