// What the drawn cases of a check look like: how many of each size, and how hard each is checked.
#pragma once

#include "model/domain.hpp"
#include "protocol/messages.hpp"

namespace assay {

/// A place in the schedule. Each variant fills it with the first candidate that it supports.
struct DrawSlot {
  Wish wish;
  double max_cost = 0;  ///< See assay_case.
  Effort effort;
  /// A case of up to this cost is taken if no cheaper one is found.
  double last_resort_cost = 0;
  /// If there are any, the slot takes the case that adds most to the variant's LargeCoverage, among
  /// candidates with one of these as Wish::past_limit.
  std::vector<int> large_axes;
};

/// The kinds of slot are interleaved, so that any first part of the schedule has some of each. Each
/// pass has other cases.
std::vector<DrawSlot> draw_schedule(const Domain& domain, bool on_gpu, std::uint64_t seed,
                                    int pass);

/// In nanoseconds: see assay_case.
inline constexpr double max_timed_cost = 30e6;

/// Returns a slot for a case to time. One in eight may cost ten times `max_timed_cost`.
DrawSlot timed_slot(std::uint64_t seed, int index);

}  // namespace assay
