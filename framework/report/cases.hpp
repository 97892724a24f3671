// How cases are named to the reader.
#pragma once

#include "model/results.hpp"
#include "report/render/document.hpp"

namespace assay {

using Cases = std::vector<const CaseResult*>;

/// Returns the timed cases, grouped by operation and device.
std::vector<Cases> timed_jobs(const Results& results);

/// Returns the group's cases for each device that ran them.
std::vector<Cases> cases_in(const Results& results, const CaseGroup& group);

/// Returns the variants that were evaluated on any of the cases, in order of first appearance.
std::vector<std::string> variants_in(const Cases& cases);

/// Returns a variant's name without the operation prefix.
std::string short_name(const std::string& variant);

/// Returns the case's label followed by its input files.
std::string full_name(const CaseResult& result);

/// Splits the names of several cases into what they share and what tells each apart.
class CaseNames {
 public:
  explicit CaseNames(const Cases& cases);

  std::string shared() const;
  /// Returns the part that distinguishes this case, which is empty if there is only one case.
  std::string own(const CaseResult& result) const;

 private:
  std::vector<std::string> shared_;
  bool differ_ = false;
};

/// Describes the variant's first failure, as in "wrong at n=4096. The smallest failing case is
/// n=64."
std::string failure_text(const Results& results, const std::string& variant);

/// Returns the command that repeats a failure, on its shrunk case if it has one.
std::string repeat_command(const Results& results, const CaseResult& result,
                           const VariantResult& entry);

/// A reason has several lines if it holds a traceback.
std::string first_line(const std::string& reason);
void write_further_lines(Document& document, const std::string& reason);

}  // namespace assay
