// The scan operation on device memory. Cases are generated and judged there, by code shared with
// the host.
#include "device_memory.cuh"
#include "scan_case.hpp"

namespace scan_reference {
namespace {

template <class Function, class Result>
__global__ void tabulate(Function function, assay::Span<Result> results) {
  for (auto i : assay::cuda::grid_stride(results.size())) results[i] = function(i);
}

template <class Function, class Result>
void tabulate_into(const Function& function, assay::Span<Result> results) {
  assay::cuda::Stream(nullptr).launch(tabulate<Function, Result>,
                                      assay::cuda::thread_per_item(results.size(), 128), function,
                                      results);
  assay::cuda::check(cudaDeviceSynchronize());
}

struct Device {
  template <class T>
  static reference::DeviceCopy<T> hold(const std::vector<T>& values) {
    return reference::DeviceCopy<T>(values);
  }

  template <class Function>
  static auto map(const Function& function, std::int64_t count) {
    const auto results = reference::DeviceCopy<decltype(function(0))>(count);
    tabulate_into(function, results.span());
    return reference::download(results.span());
  }
};

struct DeviceCase : ScanCase {
  using ScanCase::ScanCase;

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const {
    assay::CaseFacts facts = ScanCase::describe(problem);
    // The device does all the work, apart from making the offsets.
    facts.cost = facts.cost / 100 + (settings().ragged ? 60.0 * settings().rows : 0);
    return facts;
  }

  void fill(const assay_buffer& buffer) const {
    if (settings().file != nullptr || std::string_view(buffer.name) != "values")
      return reference::fill_from_host<ScanCase>(*this, buffer);
    visit_op([&]<class Op>(Op /*op*/) {
      tabulate_into(settings().items<Op>(nullptr),
                    assay::Span(static_cast<typename Op::Item*>(buffer.data), settings().n));
    });
  }

  /// The host cannot copy an input that is in device memory, so the judge generates it again.
  void expect(const assay::Problem& /*problem*/) const {}

  assay::Judgement judge(const assay::Problem& problem, std::string_view /*accuracy*/) const {
    return assay::Scan::visit(problem, [&]<class Args>(const Args& args) {
      if constexpr (Args::in_memory) {
        return judge_stored<Device>(settings(), args);
      } else {
        return judge_tally(reference::download(problem.span<std::uint64_t>("tally")).data(),
                           args.n);
      }
    });
  }
};

}  // namespace
}  // namespace scan_reference
ASSAY_OPERATION(scan_reference::DeviceCase)
