// The spread operation on device memory: large cases are generated and judged there.
//
// For a small case, the device's reference is checked against the host's. Every run of the quick
// suite therefore checks the reference that the large cases rely on.
#include "device_memory.cuh"
#include "spread_case.hpp"

namespace spread_reference {
namespace {

using assay::cuda::check;
using assay::cuda::grid_stride;
using assay::cuda::thread_per_item;

/// The cost of the host's reference, in nanoseconds.
constexpr double max_cross_checked_cost = 40e6;

template <class T>
__global__ void generate_points(Generator generator, std::int64_t count, T* points) {
  for (auto point : grid_stride(count)) {
    for (int axis = 0; axis < generator.dims; ++axis) {
      points[axis * count + point] = static_cast<T>(generator.coordinate(axis, point));
    }
  }
}

template <class T>
__global__ void generate_strengths(Generator generator, std::int64_t count,
                                   assay::Complex<T>* strengths) {
  for (auto point : grid_stride(count)) strengths[point] = generator.strength<T>(point);
}

class DeviceCase {
 public:
  static assay::Operation about() { return SpreadCase::about(); }

  DeviceCase(const assay::Problem& given, assay::Seeds seeds) : host_(given, seeds) {}

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const {
    assay::CaseFacts facts = host_.describe(problem);
    const Settings& s = host_.settings();
    facts.judge_bytes = device_reference_bytes(s.count, s.grid_size());
    facts.cost = is_cross_checked() ? host_.cost() / 4
                                    : facts.items * (2 + 0.05 * std::pow(s.width, s.dims)) +
                                          0.3 * static_cast<double>(s.grid_size());
    return facts;
  }

  void fill(const assay_buffer& buffer) const {
    if (!host_.generates(buffer.name)) {
      reference::fill_from_host(host_, buffer);
    } else if (host_.settings().type == ASSAY_F32) {
      generate<float>(buffer);
    } else {
      generate<double>(buffer);
    }
    check(cudaDeviceSynchronize());
  }

  void expect(const assay::Problem& problem) {
    reference_ = make_device_reference(problem, host_.strengths());
    if (is_cross_checked()) cross_check(problem);
  }

  assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const {
    return reference_->judge(problem, host_.fit_error(accuracy));
  }

 private:
  bool is_cross_checked() const { return host_.cost() <= max_cross_checked_cost; }

  template <class T>
  void generate(const assay_buffer& buffer) const {
    const assay::cuda::Stream stream(nullptr);
    const std::int64_t count = host_.settings().count;
    if (std::string_view(buffer.name) == "points") {
      stream.launch(generate_points<T>, thread_per_item(count), host_.generator(), count,
                    assay::span_of<T>(buffer).data());
    } else {
      const auto strengths = assay::span_of<assay::Complex<T>>(buffer);
      stream.launch(generate_strengths<T>, thread_per_item(strengths.size()), host_.generator(),
                    strengths.size(), strengths.data());
    }
  }

  void cross_check(const assay::Problem& problem) const {
    reference::HostCopy copy(host_, problem);
    const assay::Judgement agreement =
        make_host_reference(copy.problem(), host_.strengths())->judge_values(reference_->values());
    if (!agreement.passed) {
      throw std::runtime_error("the device's reference differs from the host's: " +
                               agreement.reason);
    }
  }

  SpreadCase host_;
  std::unique_ptr<Reference> reference_;
};

}  // namespace
}  // namespace spread_reference
ASSAY_OPERATION(spread_reference::DeviceCase)
