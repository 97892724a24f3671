// Whether a rival covers a variant on one case, which means that it could take its place there.
#pragma once

#include "analysis/comparison.hpp"

#include <bitset>
#include <optional>

namespace assay {

/// What a variant can offer besides speed. Support is for the cases that are only checked.
enum Axis { axis_workspace, axis_deterministic, axis_accuracy, axis_support };
/// Their names for --ignore.
inline const std::vector<std::string> ignorable_axes{"workspace", "deterministic", "accuracy",
                                                     "support"};
using Axes = std::bitset<4>;

Axes axes_named(const std::vector<std::string>& names);

enum class Cover : std::uint8_t { yes, no, unknown };

const char* name_of(Cover cover);

/// A variant with its result on one case. The result is null if it was not evaluated there.
struct Contender {
  const VariantRecord* record;
  const VariantResult* result;
};

struct RivalComparison {
  Contender rival;
  bool passed = false;  ///< Without this, the fields below say nothing.
  Comparison run;       ///< The rival's time over the variant's.
  Comparison prepare_and_run;
  /// It is shown to be slower. On a drawn case that takes fresh rounds, since among hundreds of
  /// cases some look like wins by chance.
  bool slower = false;
  Axes lacks;

  Cover cover(Axes ignored) const;
  /// The median ratio, in the metric that favours the variant more. It is 1 if under the floor.
  double lag() const;
  /// Whether the rival's loss is mostly in its prepare step.
  bool differs_by_prepare() const {
    return run.relation != Relation::slower &&
           prepare_and_run.ratio.median > 1.05 * run.ratio.median;
  }
  /// The comparison to quote.
  const Comparison& telling() const { return differs_by_prepare() ? prepare_and_run : run; }
};

/// `variant` has passed the case.
RivalComparison compare_rival(const CaseResult& result, Contender rival, Contender variant,
                              const Rule& rule);

}  // namespace assay
