// Results with made-up times, for testing the rules.
#pragma once

#include "analysis/verdict.hpp"

namespace assay::test {

class Synthetic {
 public:
  static constexpr int rounds = 20;

  Synthetic() {
    results.complete = true;
    results.margin = 0.03;
    results.devices["cpu"] = {"Model", {}, {1e9, 1e9, 1e9}};
  }

  /// Adds a rival with one run time per case.
  VariantRecord& add(const std::string& name, const std::vector<double>& run_ms,
                     bool subject = false) {
    for (std::size_t i = 0; i < run_ms.size(); ++i) {
      if (i == results.cases.size()) {
        const std::string label = "n=" + std::to_string(i);
        results.cases.push_back({.operation = "op",
                                 .device = "cpu",
                                 .label = label,
                                 .settings = settings_of(label),
                                 .timed = true});
      }
      results.cases[i].entries.push_back({name, Outcome::passed, "", 0, 0, 0, steady(run_ms[i])});
    }
    results.variants.push_back(
        {.name = name, .operation = "op", .device = "cpu", .subject = subject, .rival = true});
    return results.variants.back();
  }

  static std::vector<Sample> steady(double run_ms, double prepare_ms = 0) {
    std::vector<Sample> samples;
    samples.reserve(rounds);
    for (int round = 0; round < rounds; ++round)
      samples.push_back({2 * round / rounds, round, prepare_ms, run_ms});
    return samples;
  }

  VariantResult& entry(const std::string& name, std::size_t index = 0) {
    return *results.cases.at(index).entry(name);
  }

  /// The subjects' decisions by name, as "a KEEP, b DROP".
  std::string decisions() const {
    std::map<std::string, std::string> sorted;
    for (const Verdict& verdict : decide(results))
      sorted[verdict.subject->name] = name_of(verdict.decision);
    std::string text;
    for (const auto& [name, decision] : sorted)
      text.append(text.empty() ? "" : ", ").append(name).append(" ").append(decision);
    return text;
  }

  Results results;
};

}  // namespace assay::test
