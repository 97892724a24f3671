// A counting sort of the points on the device. The order within a bin varies from run to run.
#pragma once

#include "bins.hpp"
#include "cub_calls.cuh"

#include <assay/cuda/launch.cuh>

namespace spread {

using assay::cuda::grid_stride;
using assay::cuda::Stream;
using assay::cuda::thread_per_item;

/// Holds counts, which scan() turns into offsets: n counts at [1, n] give n + 1 offsets at [0, n].
class Offsets {
 public:
  Offsets(std::int64_t count, assay::Workspace& workspace)
      : values(workspace.take<Index>(count + 1)) {
    std::size_t bytes = 0;
    exclusive_sum(nullptr, bytes, values.data(), items());
    scratch_ = workspace.take<std::byte>(static_cast<std::int64_t>(bytes));
  }

  /// Leaves the start of item i at [i + 1], for the caller to advance to its end.
  void scan(Stream stream) const {
    std::size_t bytes = scratch_.bytes();
    exclusive_sum(scratch_.data(), bytes, values.data(), items(), stream.get());
  }

  Span<Index> values;

 private:
  int items() const { return static_cast<int>(values.size()); }
  Span<std::byte> scratch_;
};

template <class Sorter>
__global__ void count_points(Sorter sorter, std::int64_t count, Index* offsets) {
  for (auto point : grid_stride(count)) atomicAdd(&offsets[sorter.bin(point) + 1], 1);
}

template <class Sorter>
__global__ void place_points(Sorter sorter, std::int64_t count, Index* offsets) {
  for (auto point : grid_stride(count)) {
    sorter.place(point, atomicAdd(&offsets[sorter.bin(point) + 1], 1));
  }
}

/// Calls `sorter.place(point, slot)` for each point, with the slots in order of
/// `sorter.bin(point)`. Bin b then has the slots from offsets.values[b] to offsets.values[b + 1].
template <class Sorter>
void counting_sort(const Sorter& sorter, std::int64_t count, const Offsets& offsets,
                   Stream stream) {
  stream.zero(offsets.values);
  stream.launch(count_points<Sorter>, thread_per_item(count), sorter, count, offsets.values.data());
  offsets.scan(stream);
  stream.launch(place_points<Sorter>, thread_per_item(count), sorter, count, offsets.values.data());
}

template <class T>
struct IndexSorter {
  __device__ Index bin(std::int64_t point) const { return bins.of(points, point); }
  __device__ void place(std::int64_t point, Index slot) const {
    order[slot] = static_cast<Index>(point);
  }

  Points<T> points;
  Bins bins;
  Index* order;
};

/// The points' indices in order of their bins, as the published methods keep them.
struct BinnedOrder {
  BinnedOrder(const Bins& grid_bins, std::int64_t count, assay::Workspace& workspace)
      : bins(grid_bins), order(workspace.take<Index>(count)), offsets(bins.count(), workspace) {}

  template <class T>
  void sort(const Args<T>& args, Stream stream) const {
    counting_sort(IndexSorter<T>{Points<T>(args), bins, order.data()}, args.count, offsets, stream);
  }

  Bins bins;
  Span<Index> order;
  Offsets offsets;
};

/// Implements every step except run, for a method that takes the points bin by bin.
struct BinOrderMethod {
  /// The bin sizes are those of Shih et al.
  template <class T>
  static Bins bins(const Args<T>& args) {
    return {args, for_dims(args.dims, {1024, 1, 1}, {32, 32, 1}, {16, 16, 2})};
  }

  template <class T>
  static void supports(const Args<T>& args, Context& /*context*/) {
    require_indexable(args.count);
    require_countable(bins(args).count());
  }

  template <class T>
  static BinnedOrder reserve(const Args<T>& args, Context& context) {
    return {bins(args), args.count, context.workspace};
  }

  template <class T>
  static void prepare(const Args<T>& args, Context& context) {
    reserve(args, context).sort(args, Stream(context.stream));
  }
};

}  // namespace spread
