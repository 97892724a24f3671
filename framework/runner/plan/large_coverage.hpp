// Remembers which values of the parameters a variant has met at which large sizes. Many faults need
// both, such as one operator and a million items, and large cases are too few to leave that to
// chance.
#pragma once

#include "model/results.hpp"

#include <set>

namespace assay {

class LargeCoverage {
 public:
  /// A case has a pair for each large power of two that one of its sizes passes, with each of its
  /// parameters. Returns the weight of those that no earlier case had.
  int gain(const OperationInfo& operation, const CaseResult& drawn) const;
  void add(const OperationInfo& operation, const CaseResult& drawn);

  /// The powers of two that count as large.
  static constexpr int min_bits = 15;
  static constexpr int max_bits = 24;

 private:
  std::set<std::string> pairs_;
};

}  // namespace assay
