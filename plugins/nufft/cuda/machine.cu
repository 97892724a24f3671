// The pipeline on a GPU.
#include "../common/pipeline.hpp"
#include "cufft_plan.cuh"

#include <assay/cuda/launch.cuh>

namespace nufft {
namespace {

/// A large grid is transformed along its last axis apart, so that the other axes can skip the
/// planes that hold no mode. At twofold upsampling that leaves two thirds of the work in 3D.
template <class T>
class PlaneFft {
 public:
  PlaneFft(const Sizes& sizes, const Grid& grid, int batch, const assay::Context& context)
      : sizes_(sizes),
        grid_(grid),
        batch_(batch),
        is_pruned_(sizes.dims > 1 && batch == 1 && grid.size() >= context.option("pruned_cells")),
        planes_(grid.cells[sizes.dims - 1]),
        end_planes_((sizes.modes[sizes.dims - 1] + 1) / 2) {}

  std::int64_t scratch_cells() const { return 0; }

  void create() {
    std::vector<long long> sides(grid_.cells, grid_.cells + sizes_.dims);
    std::reverse(sides.begin(), sides.end());
    if (!is_pruned_) {
      main_.emplace(sizes_.single, sides, 1, grid_.size(), batch_);
      return;
    }
    main_.emplace(sizes_.single, std::vector{sides[0]}, plane_cells(), 1, plane_cells());
    within_planes_.emplace(sizes_.single, std::vector(sides.begin() + 1, sides.end()), 1,
                           plane_cells(), end_planes_);
  }

  void clear(Complex<T>* cells, void* stream) const {
    assay::cuda::Stream(stream).zero(assay::Span(cells, grid_.size() * batch_));
  }

  void run(Complex<T>* cells, Complex<T>* /*scratch*/, void* stream) const {
    if (sizes_.kind == 1) main_->run(cells, sizes_.sign, stream);
    if (is_pruned_) {
      within_planes_->run(cells, sizes_.sign, stream);
      within_planes_->run(cells + (planes_ - end_planes_) * plane_cells(), sizes_.sign, stream);
    }
    if (sizes_.kind == 2) main_->run(cells, sizes_.sign, stream);
  }

 private:
  std::int64_t plane_cells() const { return grid_.size() / planes_; }

  Sizes sizes_;
  Grid grid_;
  int batch_;
  bool is_pruned_;
  int planes_;
  int end_planes_;  ///< This many at each end hold all the modes.
  std::optional<CufftPlan> main_;
  std::optional<CufftPlan> within_planes_;
};

constexpr int lane_items = 2;

/// A warp takes a piece of one row, whose elements share the row's index arithmetic.
template <class Step>
__global__ void do_rows(const __grid_constant__ Step step, std::int64_t warps, std::int64_t pieces,
                        std::int64_t length) {
  using assay::cuda::warp_threads;
  for (auto thread : assay::cuda::grid_stride(warps * warp_threads)) {
    const std::int64_t warp = thread / warp_threads;
    const auto element = step.of(warp / pieces);
    const std::int64_t first = warp % pieces * lane_items * warp_threads + assay::cuda::lane();
#pragma unroll
    for (int item = 0; item < lane_items; ++item) {
      if (first + item * warp_threads < length) element(first + item * warp_threads);
    }
  }
}

struct Gpu {
  /// On an H100 a cell of the FFT takes about 21 ps, and a term of tensor_sweep 0.18 ps.
  static constexpr double terms_per_cell = 120;
  /// Clearing so small a grid takes less time than a launch does.
  static constexpr std::int64_t max_padded_cells = 1 << 20;

  template <class T>
  using Fft = PlaneFft<T>;

  template <class Step>
  static void for_rows(std::int64_t rows, std::int64_t length, const Step& step, void* stream) {
    using assay::cuda::warp_threads;
    const std::int64_t pieces = assay::ceil_div<std::int64_t>(length, lane_items * warp_threads);
    assay::cuda::Stream(stream).launch(do_rows<Step>,
                                       assay::cuda::thread_per_item(rows * pieces * warp_threads),
                                       step, rows * pieces, pieces, length);
  }
};

}  // namespace

std::unique_ptr<Pipeline> make_pipeline(const Sizes& sizes, const Parts& parts,
                                        const assay::Context& context) {
  return pipeline_on<Gpu>(sizes, parts, context);
}

}  // namespace nufft
