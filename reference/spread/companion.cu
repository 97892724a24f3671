// Spread's reference on the device: one warp per point, and f64 atomic adds for every cell.
//
// Many points are sorted into coarse boxes only so that the atomics hit the cache.
#include "device_case.cuh"
#include "device_cells.cuh"
#include "spread_case.hpp"

#include <numeric>

namespace spread_reference {
namespace {

using assay::cuda::grid_stride;
using assay::cuda::lane;
using assay::cuda::thread_per_item;
using assay::cuda::warp_threads;

constexpr std::int64_t batch_points = 1 << 26;
constexpr std::int64_t min_sorted_points = 1 << 16;
constexpr int block_warps = 8;
constexpr unsigned max_boxes = 1 << 16;  ///< Any further boxes wrap around.

template <class T>
__global__ void find_boxes(const __grid_constant__ Model<double> model, assay::Spread::Args<T> args,
                           std::int64_t begin, assay::Span<unsigned> boxes, unsigned* counts) {
  for (auto i : grid_stride(boxes.size())) {
    unsigned box = 0;
    for (int axis = args.dims - 1; axis >= 0; --axis) {
      const double u = model.reach(axis, args.points[axis * args.count + begin + i]).u;
      box = box * (args.cells[axis] / 16 + 1) + static_cast<unsigned>(u / 16);
    }
    boxes[i] = box % max_boxes;
    atomicAdd(&counts[box % max_boxes], 1);
  }
}

__global__ void place_points(assay::Span<unsigned> boxes, unsigned* starts, unsigned* order) {
  for (auto i : grid_stride(boxes.size()))
    order[atomicAdd(&starts[boxes[i]], 1)] = static_cast<unsigned>(i);
}

/// Without an order, the points are taken as they lie. Blocks along y share the vectors.
template <class T>
__global__ void add_points(const __grid_constant__ Model<double> model, assay::Spread::Args<T> args,
                           std::int64_t begin, std::int64_t count, const unsigned* order,
                           Cells cells) {
  __shared__ Weight<double> all_weights[block_warps][3][max_reach];
  __shared__ int all_places[block_warps][3][max_reach];
  auto& weights = all_weights[threadIdx.x / warp_threads];
  auto& places = all_places[threadIdx.x / warp_threads];
  const std::int64_t slot = assay::cuda::thread_in_grid() / warp_threads;
  if (slot >= count) return;
  const std::int64_t point = begin + (order != nullptr ? order[slot] : slot);

  int counts[3] = {1, 1, 1};
  for (int axis = 0; axis < 3; ++axis) {
    if (axis < args.dims) {
      const Reach<double> reach = model.reach(axis, args.points[axis * args.count + point]);
      counts[axis] = reach.count;
      if (lane() < reach.count) {
        weights[axis][lane()] = model.weight(reach, lane());
        places[axis][lane()] = model.wrapped(axis, reach, lane());
      }
    } else if (lane() == 0) {
      weights[axis][0] = {1, 0};
      places[axis][0] = 0;
    }
  }
  __syncwarp();

  for (int vector = blockIdx.y; vector < args.vectors; vector += gridDim.y) {
    const Source<double> source = model.source(args.strengths[vector * args.count + point]);
    const std::int64_t first_plane = std::int64_t{vector} * args.cells[2];
    for (int n = lane(); n < counts[0] * counts[1] * counts[2]; n += warp_threads) {
      const int i = n % counts[0];
      const int j = n / counts[0] % counts[1];
      const int k = n / counts[0] / counts[1];
      cells.add(((first_plane + places[2][k]) * args.cells[1] + places[1][j]) * args.cells[0] +
                    places[0][i],
                source.term(weights[2][k] * weights[1][j] * weights[0][i]));
    }
  }
}

template <class T>
class DeviceSums final : public DeviceCells<T> {
  using DeviceCells<T>::cells_, DeviceCells<T>::model_, DeviceCells<T>::stream_;

 public:
  DeviceSums(const assay::Spread::Args<T>& args, Strengths strengths)
      : DeviceCells<T>(args, strengths, args.grid.size()) {
    for (std::int64_t begin = 0; begin < args.count; begin += batch_points) {
      const std::int64_t count = std::min(batch_points, args.count - begin);
      const auto order = order_of(args, begin, count);
      assay::cuda::Shape shape{assay::ceil_div<std::int64_t>(count, block_warps),
                               block_warps * warp_threads};
      shape.blocks_y =
          static_cast<int>(std::clamp<std::int64_t>(1024 / shape.blocks, 1, args.vectors));
      stream_.launch(add_points<T>, shape, model_, args, begin, count, order.data(), cells_);
      assay::cuda::check(cudaDeviceSynchronize());
    }
  }

 private:
  /// The order is empty if the points are too few to be worth sorting.
  reference::DeviceCopy<unsigned> order_of(const assay::Spread::Args<T>& args, std::int64_t begin,
                                           std::int64_t count) const {
    const bool sorts = count >= min_sorted_points;
    reference::DeviceCopy<unsigned> order(sorts ? count : 0);
    if (!sorts) return order;
    const reference::DeviceCopy<unsigned> boxes(count);
    const reference::DeviceCopy<unsigned> counts(max_boxes);
    stream_.launch(find_boxes<T>, thread_per_item(count), model_, args, begin, boxes.span(),
                   counts.data());
    std::vector<unsigned> starts = reference::download(counts.span());
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    stream_.copy(counts.span(), starts.data());
    stream_.launch(place_points, thread_per_item(count), boxes.span(), counts.data(), order.data());
    assay::cuda::check(cudaDeviceSynchronize());
    return order;
  }

  assay::Judgement describe(const Findings& findings, std::complex<double> expected,
                            std::complex<double> actual, double bound) const override {
    return failure(findings, model_.cells, model_.dims, expected, actual, bound);
  }
};

struct GridSums {
  static std::unique_ptr<Reference> make(const assay::Problem& problem, Strengths strengths) {
    return assay::Spread::visit(
        problem, [&]<class T>(const assay::Spread::Args<T>& args) -> std::unique_ptr<Reference> {
          return std::make_unique<DeviceSums<T>>(args, strengths);
        });
  }

  static std::uint64_t bytes(const Settings& s) {
    constexpr std::uint64_t sort_bytes_per_point = 17;  // Two key-value pairs, plus scratch.
    return s.grid_size() * Cells::fields * sizeof(double) +
           std::min(s.count, batch_points) * sort_bytes_per_point;
  }
};

using Companion = DeviceCase<SpreadCase, GridSums>;

}  // namespace
}  // namespace spread_reference
ASSAY_OPERATION(spread_reference::Companion)
