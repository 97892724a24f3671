// The reference on the device: one warp per point, and f64 atomic adds for every cell.
//
// The points are sorted into coarse boxes only so that the atomics hit the cache.
#include "device_memory.cuh"
#include "reference.hpp"

#include <numeric>

namespace spread_reference {
namespace {

using assay::cuda::grid_stride;
using assay::cuda::lane;
using assay::cuda::thread_per_item;
using assay::cuda::warp_threads;

constexpr std::int64_t batch_points = 1 << 26;
constexpr int block_warps = 8;
constexpr unsigned max_boxes = 1 << 16;  ///< Any further boxes wrap around.

/// An array of Cell<double>, stored field by field.
struct Cells {
  static constexpr int fields = 5;

  __device__ void add(std::int64_t i, const Cell<double>& term) const {
    atomicAdd(&data[i], term.re);
    atomicAdd(&data[count + i], term.im);
    atomicAdd(&data[2 * count + i], term.size_squares);
    atomicAdd(&data[3 * count + i], term.uncertainty_squares);
    atomicAdd(&data[4 * count + i], term.terms);
  }
  template <class Read>
  __host__ __device__ Cell<double> get(std::int64_t i, Read read) const {
    return {read(&data[i]), read(&data[count + i]), read(&data[2 * count + i]),
            read(&data[3 * count + i]), read(&data[4 * count + i])};
  }

  double* data;
  std::int64_t count;
};

struct Read {
  __host__ __device__ double operator()(const double* value) const {
#ifdef __CUDA_ARCH__
    return *value;
#else
    return reference::download_one(value);
#endif
  }
};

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

template <class T>
__global__ void add_points(const __grid_constant__ Model<double> model, assay::Spread::Args<T> args,
                           std::int64_t begin, assay::Span<const unsigned> order, Cells cells) {
  __shared__ Weight<double> all_weights[block_warps][3][max_reach];
  __shared__ int all_places[block_warps][3][max_reach];
  auto& weights = all_weights[threadIdx.x / warp_threads];
  auto& places = all_places[threadIdx.x / warp_threads];
  const std::int64_t slot = assay::cuda::thread_in_grid() / warp_threads;
  if (slot >= order.size()) return;
  const std::int64_t point = begin + order[slot];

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

  for (int vector = 0; vector < args.vectors; ++vector) {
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
__global__ void compare(const __grid_constant__ Model<double> model, Cells cells,
                        const assay::Complex<T>* grid, double fit_error, Findings* findings) {
  Findings mine;
  for (auto i : grid_stride(cells.count)) {
    model.compare(i, cells.get(i, Read{}), grid[i], fit_error, mine);
  }
  if (fit_error != 0) {
    atomicAdd(&findings->error_squares, mine.error_squares);
    atomicAdd(&findings->allowed_squares, mine.allowed_squares);
  }
  // Non-negative doubles have the same order as their bit patterns.
  using Bits = unsigned long long;
  atomicMax(reinterpret_cast<Bits*>(&findings->error_share),
            __double_as_longlong(mine.error_share));
  if (mine.wrong_cells == 0) return;
  atomicAdd(reinterpret_cast<Bits*>(&findings->wrong_cells), mine.wrong_cells);
  atomicMin(reinterpret_cast<Bits*>(&findings->first_wrong), mine.first_wrong);
}

template <class T>
class DeviceSums final : public Reference {
 public:
  DeviceSums(const assay::Spread::Args<T>& args, Strengths strengths)
      : model_(args, strengths),
        storage_(args.grid.size() * Cells::fields),
        cells_{storage_.data(), args.grid.size()} {
    const reference::DeviceCopy<unsigned> all_boxes(std::min(args.count, batch_points));
    const reference::DeviceCopy<unsigned> order(std::min(args.count, batch_points));
    for (std::int64_t begin = 0; begin < args.count; begin += batch_points) {
      const std::int64_t count = std::min(batch_points, args.count - begin);
      const assay::Span<unsigned> boxes(all_boxes.data(), count);
      const reference::DeviceCopy<unsigned> counts(max_boxes);
      stream_.launch(find_boxes<T>, thread_per_item(count), model_, args, begin, boxes,
                     counts.data());
      std::vector<unsigned> starts = reference::download(counts.span());
      std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
      stream_.copy(counts.span(), starts.data());
      stream_.launch(place_points, thread_per_item(count), boxes, counts.data(), order.data());
      stream_.launch(
          add_points<T>,
          {assay::ceil_div<std::int64_t>(count, block_warps), block_warps * warp_threads}, model_,
          args, begin, assay::Span<const unsigned>(order.data(), count), cells_);
    }
    assay::cuda::check(cudaDeviceSynchronize());
  }

  assay::Judgement judge(const assay::Problem& problem, double fit_error) const override {
    const assay::Complex<T>* grid = problem.span<const assay::Complex<T>>("grid").data();
    const reference::DeviceCopy found(std::vector<Findings>(1));
    stream_.launch(compare<T>, thread_per_item(std::min<std::int64_t>(cells_.count, 1 << 18)),
                   model_, cells_, grid, fit_error, found.data());
    const Findings findings = reference::download_one(found.data());
    if (findings.wrong_cells == 0) return judge_norm(findings);

    const Cell<double> cell = cells_.get(findings.first_wrong, Read{});
    const assay::Complex<T> actual = reference::download_one(grid + findings.first_wrong);
    return failure(findings, model_.cells, model_.dims, {cell.re, cell.im}, {actual.re, actual.im},
                   model_.bound(cell, fit_error));
  }

  std::vector<assay::Complex<double>> values() const override {
    const std::vector<double> parts =
        reference::download(assay::Span<double>(cells_.data, 2 * cells_.count));
    std::vector<assay::Complex<double>> values(static_cast<std::size_t>(cells_.count));
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = {parts[i], parts[values.size() + i]};
    return values;
  }

 private:
  assay::cuda::Stream stream_{nullptr};
  Model<double> model_;
  reference::DeviceCopy<double> storage_;
  Cells cells_;
};

}  // namespace

std::unique_ptr<Reference> make_device_reference(const assay::Problem& problem,
                                                 Strengths strengths) {
  return assay::Spread::visit(
      problem, [&]<class T>(const assay::Spread::Args<T>& args) -> std::unique_ptr<Reference> {
        return std::make_unique<DeviceSums<T>>(args, strengths);
      });
}

std::uint64_t device_reference_bytes(std::int64_t points, std::int64_t cells) {
  constexpr std::uint64_t sort_bytes_per_point = 17;  // Two key-value pairs, plus scratch.
  return cells * Cells::fields * sizeof(double) +
         std::min(points, batch_points) * sort_bytes_per_point;
}

}  // namespace spread_reference
