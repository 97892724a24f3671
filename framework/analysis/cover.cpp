#include "analysis/cover.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr std::uint64_t negligible_workspace_bytes = 32 << 20;

bool needs_more_memory(const CaseResult& result, std::uint64_t theirs, std::uint64_t ours) {
  // Files of format 1 have only the traffic, which is about the size of the buffers.
  const double buffers =
      result.buffer_bytes > 0 ? static_cast<double>(result.buffer_bytes) : result.work.bytes;
  return theirs > 2 * ours && theirs - ours > negligible_workspace_bytes &&
         static_cast<double>(theirs - ours) > buffers / 10;
}

}  // namespace

Axes axes_named(const std::vector<std::string>& names) {
  Axes axes;
  for (std::size_t axis = 0; axis < axes.size(); ++axis)
    axes[axis] = contains(names, ignorable_axes[axis]);
  return axes;
}

const char* name_of(Cover cover) {
  return cover == Cover::yes ? "yes" : cover == Cover::no ? "no" : "unknown";
}

Cover RivalComparison::cover(Axes ignored) const {
  if (rival.result == nullptr || rival.result->outcome == Outcome::not_run) return Cover::unknown;
  if (!passed || slower || (lacks & ~ignored).any()) return Cover::no;
  return run.no_worse && prepare_and_run.no_worse ? Cover::yes : Cover::unknown;
}

double RivalComparison::lag() const {
  const auto of = [](const Comparison& one) { return one.under_floor ? 1 : one.ratio.median; };
  return std::max(of(run), of(prepare_and_run));
}

RivalComparison compare_rival(const CaseResult& result, Contender rival, Contender variant,
                              const Rule& rule) {
  if (rival.result == nullptr || rival.result->outcome != Outcome::passed) return {rival};
  RivalComparison found{rival, true, compare(*rival.result, *variant.result, Metric::run, rule),
                        compare(*rival.result, *variant.result, Metric::prepare_and_run, rule)};
  found.slower =
      (!result.drawn || result.confirming) && (found.run.relation == Relation::slower ||
                                               found.prepare_and_run.relation == Relation::slower);
  found.lacks[axis_workspace] =
      needs_more_memory(result, rival.result->workspace_bytes, variant.result->workspace_bytes);
  found.lacks[axis_deterministic] =
      variant.record->has("deterministic") && !rival.record->has("deterministic");
  found.lacks[axis_accuracy] = rival.record->accuracy_rank < variant.record->accuracy_rank;
  return found;
}

}  // namespace assay
