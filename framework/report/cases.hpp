// How cases are named to the reader.
#pragma once

#include "model/results.hpp"

namespace assay {

using Cases = std::vector<const CaseResult*>;

/// The timed cases of each operation and device.
std::vector<Cases> timed_jobs(const Results& results);

/// The cases of one of an experiment's groups.
Cases cases_in(const Results& results, const CaseGroup& group);

/// The variants that were evaluated on any of the cases, in the order in which they first appear.
std::vector<std::string> variants_in(const Cases& cases);

/// A variant's name with no operation before it.
std::string short_name(const std::string& variant);

/// The label and the files.
std::string full_name(const CaseResult& result);

/// Splits the names of several cases into what they share and what tells each apart.
class CaseNames {
 public:
  explicit CaseNames(const Cases& cases);

  std::string shared() const;
  /// Empty if there is only one case.
  std::string own(const CaseResult& result) const;

 private:
  std::vector<std::string> shared_;
  bool differ_ = false;
};

/// The command that repeats a failure, on its shrunk case if it has one.
std::string repeat_command(const Results& results, const CaseResult& result,
                           const VariantResult& entry);

}  // namespace assay
