#include "campaign/field_check.hpp"

#include <span>

namespace assay {
namespace {

/// Shared among a field's cases, for running one plan over and over.
constexpr double repeat_ms_a_variant = 500;

}  // namespace

void FieldCheck::complete(const CaseSpec& spec, CaseResult& result, const Announce& announce) {
  const double repeat_ms = repeat_ms_a_variant / static_cast<double>(field_.cases.size());
  for (const Contestant& contestant :
       std::span(field_.contestants).subspan(result.entries.size())) {
    const std::string& name = contestant.record.name;
    announce(name);
    if (hung_.contains(name) && !result.timed) {
      result.entries.push_back({name, Outcome::not_run, "it timed out on an earlier case"});
    } else {
      lab_.check(spec, contestant, repeat_ms, result);
    }
  }
  for (const Entry& entry : result.entries) {
    if (entry.outcome == Outcome::timed_out) hung_.insert(entry.variant);
  }
}

}  // namespace assay
