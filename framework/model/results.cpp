#include "model/results.hpp"

#include "base/files.hpp"

#include <utility>

namespace assay {

std::string CaseResult::key() const {
  std::string text = operation + " " + device + (timed ? " timed" : " checked");
  for (const auto& [name, value] : settings) text.append(" ").append(name + "=" + text_of(value));
  for (const InputRecord& input : inputs) text.append(" ").append(input.role + ":" + input.hash);
  return text;
}

bool CaseResult::is_same_case(const CaseResult& other) const {
  return key() == other.key() &&
         std::ranges::equal(inputs, other.inputs, [](const InputRecord& a, const InputRecord& b) {
           return a.shape == b.shape || a.shape.empty() || b.shape.empty();
         });
}

const VariantResult* CaseResult::entry(const std::string& variant) const {
  const auto found = std::ranges::find(entries, variant, &VariantResult::variant);
  return found == entries.end() ? nullptr : &*found;
}

VariantResult* CaseResult::entry(const std::string& variant) {
  return const_cast<VariantResult*>(std::as_const(*this).entry(variant));
}

bool Results::has_any() const {
  return (complete && shards.count > 1 && cases.empty()) ||
         std::ranges::any_of(cases, [](const CaseResult& result) {
           return std::ranges::any_of(result.entries, has_run, &VariantResult::outcome);
         });
}

Results without_private_paths(Results results) {
  for (VariantRecord& variant : results.variants) {
    for (std::string& argument : variant.plugins) {
      const std::size_t equals = argument.find('=');
      const bool aliased = equals != std::string::npos && is_plain_name(argument.substr(0, equals));
      const std::size_t path = aliased ? equals + 1 : 0;
      argument = argument.substr(0, path) + public_name(argument.substr(path));
    }
  }
  for (CaseResult& result : results.cases) {
    for (InputRecord& input : result.inputs) input.file = public_name(input.file);
  }
  return results;
}

}  // namespace assay
