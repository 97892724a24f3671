// Whether a rival can take a variant's place on one case.
#pragma once

#include "verdict/comparison.hpp"

#include <optional>

namespace assay {

/// The axes that --ignore can leave out.
inline const std::vector<std::string> ignorable_axes{"workspace", "deterministic", "accuracy"};

enum class Cover { yes, no, unknown };

const char* name_of(Cover cover);

struct Finding {
  std::string rival;
  Cover cover = Cover::unknown;
  std::vector<std::string> reasons;  ///< Unless it covers: what is said of the rival.
  /// The rival's time to the variant's, where both were timed.
  std::optional<Comparison> run;
  std::optional<Comparison> prepare_and_run;
};

/// The race of a variant against itself.
struct Control {
  Comparison run;
  Comparison prepare_and_run;
  double run_noise = 0;  ///< Zero if it came out equal.
  double prepare_and_run_noise = 0;
};

/// The rules of one results file.
class CoverRules {
 public:
  CoverRules(const Results& results, std::vector<std::string> ignored);

  std::size_t comparisons() const { return comparisons_; }
  std::optional<Control> control(const CaseResult& result) const;

  /// For a case that `variant` passed.
  Finding find(const CaseResult& result, const VariantRecord& rival,
               const VariantRecord& variant) const;

 private:
  void note_what_it_lacks(const VariantRecord& rival, const VariantRecord& variant,
                          const Entry& theirs, const Entry& ours,
                          std::vector<std::string>& reasons) const;

  double margin_;
  std::vector<std::string> ignored_;
  std::size_t comparisons_ = 0;
};

}  // namespace assay
