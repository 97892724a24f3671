// The bisection operation for a GPU. It uses the host's judge, with Sturm counts from the device.
//
// A small case is judged with the host's counts as well, and the two must agree. Every run of the
// quick suite therefore checks the counts that the large cases rely on.
#include "bisection_case.hpp"
#include "device_memory.cuh"
#include "double_double.hpp"

namespace bisection_reference {
namespace {

constexpr double max_cross_checked_rows = 4e6;

template <class Wide>
__global__ void count_at(const double* diagonal, const double* coupling, int n,
                         assay::Span<Shift> shifts, int* counts) {
  for (auto i : assay::cuda::grid_stride(shifts.size()))
    counts[i] = sturm_count<Wide>(diagonal, coupling, n, shifts[i]);
}

/// Counts in double-double, or in double for f32.
class DeviceCounter final : public Counter {
 public:
  explicit DeviceCounter(const ScaledBatch& batch)
      : n_(batch.n), single_(batch.single), diagonal_(batch.diagonal), coupling_(batch.coupling) {}

  std::vector<int> count(const std::vector<Shift>& shifts) const override {
    const reference::DeviceCopy<Shift> on_device(shifts);
    const reference::DeviceCopy<int> counts(std::vector<int>(shifts.size()));
    assay::cuda::Stream(nullptr).launch(
        single_ ? count_at<double> : count_at<reference::DoubleDouble>,
        assay::cuda::thread_per_item(std::ssize(shifts), 128), diagonal_.data(), coupling_.data(),
        n_, on_device.span(), counts.data());
    return reference::download(counts.span());
  }

  /// A GPU with the f64 rate of an H100 can check every eigenvalue of the largest matrix.
  double affordable_rows() const override {
    return 4e12 / assay::cuda::attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio);
  }

 private:
  int n_;
  bool single_;
  reference::DeviceCopy<double> diagonal_;
  reference::DeviceCopy<double> coupling_;
};

class DeviceCase {
 public:
  static assay::Operation about() { return BisectionCase::about(); }

  DeviceCase(const assay::Problem& given, assay::Seeds seeds) : host_(given, seeds) {}

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const {
    assay::CaseFacts facts = host_.describe(problem);
    // The host still generates and scales the matrices, and one thread sweeps all rows of a count.
    facts.cost = 600 * facts.items + 3000.0 * host_.settings().n + facts.cost / 2000;
    return facts;
  }
  void fill(const assay_buffer& buffer) const { reference::fill_from_host(host_, buffer); }

  void expect(const assay::Problem& problem) {
    host_.expect(problem);
    counter_.emplace(host_.batch());
  }

  assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const {
    const Settings& s = host_.settings();
    reference::HostCopy copy(host_, problem);
    const assay::Judgement judgement =
        judge_values(s, host_.batch(), *counter_, copy.problem(), accuracy);
    if (1.0 * s.batch * s.n * s.n <= max_cross_checked_rows &&
        host_.judge(copy.problem(), accuracy).passed != judgement.passed) {
      throw std::runtime_error("the device's counts differ from the host's");
    }
    return judgement;
  }

 private:
  BisectionCase host_;
  std::optional<DeviceCounter> counter_;
};

}  // namespace
}  // namespace bisection_reference
ASSAY_OPERATION(bisection_reference::DeviceCase)
