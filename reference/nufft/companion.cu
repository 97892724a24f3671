// The nufft operation on device memory: large cases are generated and judged there.
#include "device_generate.cuh"
#include "device_memory.cuh"
#include "nufft_case.hpp"

namespace nufft_reference {
namespace {

using assay::cuda::warp_threads;

constexpr int warp_terms = 1 << 12;

/// A warp takes one stretch of one sum. Neighbouring warps take the same stretch, and share its
/// data.
template <class Term>
__global__ void add_terms(const __grid_constant__ Term term, std::int64_t sums, std::int64_t length,
                          std::int64_t warps, Pair* totals) {
  for (auto thread : assay::cuda::grid_stride(warps * warp_threads)) {
    const std::int64_t sum = thread / warp_threads % sums;
    const std::int64_t begin = thread / warp_threads / sums * warp_terms;
    const auto term_at = term.of(sum);
    Pair total{0, 0};
    for (std::int64_t i = begin + assay::cuda::lane(); i < length && i < begin + warp_terms;
         i += warp_threads) {
      const Pair one = term_at(i);
      total = {total.re + one.re, total.im + one.im};
    }
    for (int distance = 1; distance < warp_threads; distance *= 2) {
      total.re += __shfl_xor_sync(assay::cuda::whole_warp, total.re, distance);
      total.im += __shfl_xor_sync(assay::cuda::whole_warp, total.im, distance);
    }
    if (assay::cuda::lane() != 0) continue;
    atomicAdd(&totals[sum].re, total.re);
    atomicAdd(&totals[sum].im, total.im);
  }
}

struct DeviceSummer {
  template <class Term>
  std::vector<Pair> operator()(std::int64_t sums, std::int64_t length, const Term& term) const {
    if (sums == 0) return {};
    const reference::DeviceCopy<Pair> totals(sums);
    const std::int64_t warps = sums * assay::ceil_div<std::int64_t>(length, warp_terms);
    assay::cuda::Stream(nullptr).launch(add_terms<Term>,
                                        assay::cuda::thread_per_item(warps * warp_threads), term,
                                        sums, length, warps, totals.data());
    return reference::download(totals.span());
  }
};

class DeviceCase {
 public:
  static assay::Operation about() { return NufftCase::about(); }

  DeviceCase(const assay::Problem& given, assay::Seeds seeds)
      : host_(given, seeds),
        sampling_(sampling_within(host_.settings().sizes, 2e7, 512, seeds.run)) {}

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const {
    assay::CaseFacts facts = host_.describe(problem);
    const auto [terms, cells] = host_.plain_work();
    const auto samples = static_cast<double>(sampling_.count());
    facts.judge_bytes = sampling_.count() * sizeof(Pair);
    // This leaves out planning the FFT, which would put even the least case over most budgets.
    facts.cost = 5e4 + 0.02 * terms + 0.3 * cells +
                 samples * (60 + 0.03 * static_cast<double>(host_.settings().sizes.inputs())) +
                 spread_reference::launch_cost * host_.settings().sizes.vectors;
    return facts;
  }

  void fill(const assay_buffer& buffer) const {
    if (buffer.access != ASSAY_PLAN_INPUT) {
      if (host_.settings().generates_input())
        return spread_reference::generate_values(host_.generator(), buffer);
    } else if (const auto source = host_.coordinates(buffer.name)) {
      return spread_reference::generate_points(*source, buffer);
    }
    reference::fill_from_host(host_, buffer);
  }

  void expect(const assay::Problem& problem) {
    judge_.emplace(problem, sampling_, host_.largest_input());
  }

  assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const {
    return judge_->judge(host_.settings(), problem, accuracy);
  }

 private:
  NufftCase host_;
  Sampling sampling_;
  std::optional<Judge<DeviceSummer>> judge_;
};

}  // namespace
}  // namespace nufft_reference
ASSAY_OPERATION(nufft_reference::DeviceCase)
