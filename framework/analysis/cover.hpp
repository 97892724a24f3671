// Whether a rival covers a variant on one case, which means that it could take its place there.
#pragma once

#include "analysis/comparison.hpp"

#include <optional>

namespace assay {

/// The criteria that --ignore can leave out.
inline const std::vector<std::string> ignorable_axes{"workspace", "deterministic", "accuracy"};

enum class Cover : std::uint8_t { yes, no, unknown };

const char* name_of(Cover cover);

/// One variant's times over another's, in both metrics.
struct TimeRatios {
  Comparison run;
  Comparison prepare_and_run;
};

struct RivalComparison {
  std::string rival;
  Cover cover = Cover::unknown;
  std::vector<std::string> reasons;  ///< Why it does not cover, as in "is slower".
  std::optional<TimeRatios> times;   ///< The rival's over the variant's, if the rival passed.
};

/// A subject's relative difference from its own control. Zero means that they measured equal.
struct Noise {
  double run = 0;
  double prepare_and_run = 0;
};

/// Compares times by the margin and the risk that apply to one results file.
class TimeRules {
 public:
  explicit TimeRules(const Results& results);

  std::size_t comparisons() const { return comparisons_; }
  /// Returns nothing if the case has no control.
  std::optional<Noise> noise(const CaseResult& result) const;
  TimeRatios ratios(const VariantResult& first, const VariantResult& second, Noise noise) const;

 private:
  double margin_;
  std::size_t comparisons_ = 0;
};

/// A variant with its result on one case. The result is null if it was not evaluated there.
struct Contender {
  const VariantRecord* record;
  const VariantResult* result;
};

/// `variant` has passed the case. `times` is given if the rival has too.
RivalComparison compare_rival(Contender rival, Contender variant,
                              const std::optional<TimeRatios>& times,
                              const std::vector<std::string>& ignored);

}  // namespace assay
