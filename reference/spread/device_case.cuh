// Spread or interp on device memory: large cases are generated and judged there.
//
// On a quarter of the small cases, the device's reference is checked against the host's. Every run
// of the quick suite therefore checks the reference that the large cases rely on.
#pragma once

#include "device_generate.cuh"
#include "device_memory.cuh"
#include "reference.hpp"

namespace spread_reference {

/// `Sums` makes the device's reference, and states its memory.
template <class HostCase, class Sums>
class DeviceCase {
 public:
  static assay::Operation about() { return HostCase::about(); }

  DeviceCase(const assay::Problem& given, assay::Seeds seeds) : host_(given, seeds) {}

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const {
    assay::CaseFacts facts = host_.describe(problem);
    const auto& s = host_.settings();
    facts.judge_bytes = Sums::bytes(s);
    facts.cost = is_small() ? host_.cost() / 4
                            : facts.items * (2 + 0.05 * std::pow(s.width, s.dims)) +
                                  0.3 * static_cast<double>(s.grid_size());
    facts.cost += launch_cost * s.vectors;
    return facts;
  }

  void fill(const assay_buffer& buffer) const {
    if (!host_.generates(buffer.name)) return reference::fill_from_host(host_, buffer);
    if (buffer.access == ASSAY_PLAN_INPUT) return generate_points(host_.generator(), buffer);
    generate_values(host_.generator(), buffer);
  }

  void expect(const assay::Problem& problem) {
    reference_ = Sums::make(problem, host_.strengths());
    if (!is_cross_checked()) return;
    reference::HostCopy copy(host_, problem);
    const assay::Judgement agreement =
        host_.make_reference(copy.problem())->judge_values(reference_->values());
    if (!agreement.passed) {
      throw std::runtime_error("the device's reference differs from the host's: " +
                               agreement.reason);
    }
  }

  assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const {
    return reference_->judge(problem, host_.fit_error(accuracy));
  }

 private:
  /// The limit is on the cost of the host's reference, in nanoseconds.
  bool is_small() const { return host_.cost() <= 40e6; }

  bool is_cross_checked() const {
    const assay::Random random(host_.generator().seed, host_.settings().width);
    return is_small() &&
           random.bits(host_.settings().count + host_.settings().grid_size()) % 4 == 0;
  }

  HostCase host_;
  std::unique_ptr<Reference> reference_;
};

}  // namespace spread_reference
