// A stable counting sort of the points on the host.
#pragma once

#include "bins.hpp"

#include <assay/cpu/simd.hpp>

#include <algorithm>
#include <utility>

namespace spread {

/// The points' indices in order of their bins.
class HostOrder {
 public:
  HostOrder(const Bins& bins, std::int64_t count, assay::Workspace& workspace)
      : bins_(bins),
        parts_(std::clamp<std::int64_t>(count / (4 * bins.count()), 1, max_parts)),
        order_(workspace.take<Index>(count)),
        keys_(workspace.take<Index>(count)),
        offsets_(workspace.take<Index>(bins.count() + 1)),
        cursors_(workspace.take<Index>(bins.count() * parts_)) {}

  /// Each part of the points has its own counts, so that parts need no atomics. If `edges` is not
  /// null, it receives each point's u - w/2 along each axis, in sorted order.
  template <class T>
  void sort(const Args<T>& args, T* edges = nullptr) const {
    const Points<T> points(args);
    const auto cursors = [&](std::int64_t part) { return &cursors_[part * bins_.count()]; };
    const auto begin = [&](std::int64_t part) { return args.count * part / parts_; };
#pragma omp parallel for
    for (std::int64_t part = 0; part < parts_; ++part) {
      std::fill_n(cursors(part), bins_.count(), 0);
      assay::cpu::with_simd([&](auto /*bytes*/) {
        for (std::int64_t point = begin(part), end = begin(part + 1); point < end; ++point) {
          ++cursors(part)[keys_[point] = bins_.of(points, point)];
        }
      });
    }

    Index slot = 0;
    for (std::int64_t bin = 0; bin < bins_.count(); ++bin) {
      offsets_[bin] = slot;
      for (std::int64_t part = 0; part < parts_; ++part) {
        slot += std::exchange(cursors(part)[bin], slot);
      }
    }
    offsets_[bins_.count()] = slot;

#pragma omp parallel for
    for (std::int64_t part = 0; part < parts_; ++part) {
      assay::cpu::with_simd([&](auto /*bytes*/) {
        for (std::int64_t point = begin(part), end = begin(part + 1); point < end; ++point) {
          const std::int64_t place = cursors(part)[keys_[point]]++;
          order_[place] = static_cast<Index>(point);
          for (int axis = 0; edges != nullptr && axis < args.dims; ++axis) {
            edges[place * args.dims + axis] = points.edge(axis, point);
          }
        }
      });
    }
  }

  const Bins& bins() const { return bins_; }
  Span<const Index> all() const { return {order_.data(), order_.size()}; }
  Span<const Index> in(Index bin) const {
    return {order_.data() + offsets_[bin], offsets_[bin + 1] - offsets_[bin]};
  }
  /// Returns the bin of the point in a sorted slot, and the slots from there to that bin's end.
  std::pair<Index, Span<const Index>> rest_of_bin(std::int64_t slot) const {
    const Index bin = keys_[order_[slot]];
    return {bin, {order_.data() + slot, offsets_[bin + 1] - slot}};
  }

 private:
  static constexpr int max_parts = 32;

  Bins bins_;
  std::int64_t parts_;
  Span<Index> order_;
  Span<Index> keys_;
  Span<Index> offsets_;
  Span<Index> cursors_;
};

}  // namespace spread
