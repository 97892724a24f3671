// Splits the points of each owner (a bin, or a piece of the grid) into parts of bounded size, one
// per block. An owner with many points then gets several blocks, and an empty one costs nothing.
#pragma once

#include "counting_sort.cuh"

namespace spread {

struct Subproblem {
  Index owner;
  Index part;
};

/// The list as a kernel sees it. The kernel is launched with one block per possible subproblem.
struct SubproblemList {
  __device__ bool has(Index block) const { return block < *count; }

  const Subproblem* items;
  const Index* count;
};

template <class Load>
__global__ void count_parts(Load load, std::int64_t owners, int part_points, Index* offsets) {
  for (auto owner : grid_stride(owners)) {
    const std::int64_t points = load(static_cast<Index>(owner));
    offsets[owner + 1] = static_cast<Index>(ceil_div<std::int64_t>(points, part_points));
  }
}

template <class Load>
__global__ void list_parts(Load load, std::int64_t owners, int part_points, Index* offsets,
                           Subproblem* items) {
  for (auto owner : grid_stride(owners)) {
    const std::int64_t points = load(static_cast<Index>(owner));
    Index slot = offsets[owner + 1];
    for (Index part = 0; std::int64_t{part} * part_points < points; ++part) {
      items[slot++] = {static_cast<Index>(owner), part};
    }
    offsets[owner + 1] = slot;
  }
}

class Subproblems {
 public:
  /// `max_points` bounds the sum of the owners' points.
  Subproblems(std::int64_t owners, std::int64_t max_points, int part_points,
              assay::Workspace& workspace)
      : owners_(owners),
        part_points_(part_points),
        offsets_(owners, workspace),
        items_(
            workspace.take<Subproblem>(std::min(owners, max_points) + max_points / part_points)) {}

  /// `load(owner)` gives an owner's number of points, on the device.
  template <class Load>
  void cut(const Load& load, Stream stream) const {
    Index* offsets = offsets_.values.data();
    stream.zero(Span<Index>(offsets, 1));
    stream.launch(count_parts<Load>, thread_per_item(owners_), load, owners_, part_points_,
                  offsets);
    offsets_.scan(stream);
    stream.launch(list_parts<Load>, thread_per_item(owners_), load, owners_, part_points_, offsets,
                  items_.data());
  }

  std::int64_t most() const { return items_.size(); }
  SubproblemList list() const { return {items_.data(), &offsets_.values[owners_]}; }

 private:
  std::int64_t owners_;
  int part_points_;
  Offsets offsets_;
  Span<Subproblem> items_;
};

}  // namespace spread
