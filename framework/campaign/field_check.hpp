// Checks the variants of a field on one case after another.
#pragma once

#include "campaign/lab.hpp"

#include <set>

namespace assay {

class FieldCheck {
 public:
  using Announce = std::function<void(const std::string& variant)>;

  FieldCheck(Lab& lab, const Field& field) : lab_(lab), field_(field) {}

  /// Adds the entries that `result` lacks. Give it every case in turn, even those that lack none.
  void complete(const CaseSpec& spec, CaseResult& result, const Announce& announce);

 private:
  Lab& lab_;
  const Field& field_;
  /// A variant that hangs would otherwise cost a whole time-out on every case of a suite.
  std::set<std::string> hung_;
};

}  // namespace assay
