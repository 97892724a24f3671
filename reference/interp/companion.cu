// Interp's reference on the device: one thread per point, in f64. Where the points are few,
// several threads share each one's vectors.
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
                           int shares, Cells sums) {
  for (auto thread : assay::cuda::grid_stride(args.spread.count * shares)) {
    sum_point(
        model, args, thread / shares, largest,
        [&](std::int64_t i, const spread_reference::Cell<double>& sum) { sums.add(i, sum); },
        static_cast<int>(thread % shares), shares);
  }
}

template <class T>
class DeviceSums final : public spread_reference::DeviceCells<T> {
 public:
  DeviceSums(const assay::Interp::Args<T>& args, Strengths values)
      : spread_reference::DeviceCells<T>(args.spread, values, args.result.size()),
        count_(args.spread.count) {
    const auto shares = static_cast<int>(
        std::clamp<std::int64_t>((1 << 17) / (count_ + 1), 1, std::max(args.spread.vectors, 1)));
    this->stream_.launch(sum_points<T>, assay::cuda::thread_per_item(count_ * shares, 128),
                         this->model_, args, values.largest, shares, this->cells_);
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
