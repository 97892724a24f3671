// Interp's reference on the device: one thread per point, in f64.
#include "device_case.cuh"
#include "device_cells.cuh"
#include "interp_case.hpp"
#include "point_sums.hpp"

namespace interp_reference {
namespace {

using spread_reference::Cells;
using spread_reference::Reference;
using spread_reference::Strengths;

template <class T>
__global__ void sum_points(const __grid_constant__ spread_reference::Model<double> model,
                           const __grid_constant__ assay::Interp::Args<T> args, double largest,
                           Cells sums) {
  for (auto point : assay::cuda::grid_stride(args.spread.count)) {
    sum_point(model, args, point, largest,
              [&](std::int64_t i, const spread_reference::Cell<double>& sum) { sums.add(i, sum); });
  }
}

template <class T>
class DeviceSums final : public spread_reference::DeviceCells<T> {
 public:
  DeviceSums(const assay::Interp::Args<T>& args, Strengths values)
      : spread_reference::DeviceCells<T>(args.spread, values, args.result.size()),
        count_(args.spread.count) {
    this->stream_.launch(sum_points<T>, assay::cuda::thread_per_item(count_, 128), this->model_,
                         args, values.largest, this->cells_);
    assay::cuda::check(cudaDeviceSynchronize());
  }

 private:
  assay::Judgement describe(const spread_reference::Findings& findings,
                            std::complex<double> expected, std::complex<double> actual,
                            double bound) const override {
    return wrong_result(findings, count_, expected, actual, bound);
  }

  std::int64_t count_;
};

struct PointSums {
  static std::unique_ptr<Reference> make(const assay::Problem& problem, Strengths values) {
    return assay::Interp::visit(
        problem, [&]<class T>(const assay::Interp::Args<T>& args) -> std::unique_ptr<Reference> {
          return std::make_unique<DeviceSums<T>>(args, values);
        });
  }

  static std::uint64_t bytes(const spread_reference::Settings& s) {
    return s.strength_count() * Cells::fields * sizeof(double);
  }
};

using Companion = spread_reference::DeviceCase<InterpCase, PointSums>;

}  // namespace
}  // namespace interp_reference
ASSAY_OPERATION(interp_reference::Companion)
