// A stable counting sort of the points on the host.
#pragma once

#include "bins.hpp"

#include <algorithm>
#include <numeric>

namespace spread {

/// The points' indices in order of their bins.
class HostOrder {
 public:
  HostOrder(const Bins& bins, std::int64_t count, assay::Workspace& workspace)
      : bins_(bins),
        order_(workspace.take<Index>(count)),
        keys_(workspace.take<Index>(count)),
        offsets_(workspace.take<Index>(bins.count() + 1)) {}

  template <class T>
  void sort(const Args<T>& args) const {
    const Points<T> points(args);
#pragma omp parallel for
    for (std::int64_t point = 0; point < args.count; ++point)
      keys_[point] = bins_.of(points, point);

    std::fill(offsets_.begin(), offsets_.end(), 0);
    for (const Index bin : keys_) ++offsets_[bin + 1];
    std::exclusive_scan(offsets_.begin(), offsets_.end(), offsets_.begin(), Index{0});
    for (std::int64_t point = 0; point < args.count; ++point) {
      order_[offsets_[keys_[point] + 1]++] = static_cast<Index>(point);
    }
  }

  const Bins& bins() const { return bins_; }
  Span<const Index> in(Index bin) const {
    return {order_.data() + offsets_[bin], offsets_[bin + 1] - offsets_[bin]};
  }
  /// The bin of the point in a sorted slot, and the slots from there to that bin's end.
  std::pair<Index, Span<const Index>> rest_of_bin(std::int64_t slot) const {
    const Index bin = keys_[order_[slot]];
    return {bin, {order_.data() + slot, offsets_[bin + 1] - slot}};
  }

 private:
  Bins bins_;
  Span<Index> order_;
  Span<Index> keys_;
  Span<Index> offsets_;
};

}  // namespace spread
