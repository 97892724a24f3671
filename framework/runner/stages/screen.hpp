// Finds the fastest of many settings on one case, without timing them all.
#pragma once

#include "runner/stages/timing.hpp"

#include <set>

namespace assay {

class Screener {
 public:
  explicit Screener(const Arena& arena);

  /// Tries the defaults and the leaders of earlier cases, then settings at random, and then mostly
  /// neighbours of the leaders. It stops at `deadline_s` or when all are tried.
  void screen(PlannedCase& planned, double deadline_s, const std::function<void()>& after_each);
  /// Returns the settings that have times on the case and have failed nowhere, the fastest first.
  Variants ranking(const CaseResult& result) const;

 private:
  /// Returns null if the dice lead to no setting.
  const SelectedVariant* neighbour(const SelectedVariant& of);
  void knock_out(CaseResult& result, Visit& visit, double sample_s, double deadline_s);
  void note_failures(const CaseResult& result);

  const Arena& arena_;
  Dice dice_;
  Variants first_tried_;
  std::set<std::string> failed_;
  std::map<std::string, const SelectedVariant*> by_name_;
  std::map<std::pair<const VariantInfo*, Settings>, const SelectedVariant*> by_options_;
  std::map<std::pair<const VariantInfo*, std::string>, std::set<Value>>
      values_;                                 ///< Of each option.
  std::map<std::string, Variants> knockouts_;  ///< The order that each case's knockout gave.
};

}  // namespace assay
