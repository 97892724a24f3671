// The reduce operation for a GPU: the input is generated there, and only the result comes back.
#include "device_memory.cuh"
#include "reduce_case.hpp"

namespace reduce_reference {
namespace {

template <class T>
__global__ void generate(Generator generator, assay::Span<T> numbers) {
  for (auto i : assay::cuda::grid_stride(numbers.size())) numbers[i] = generator.at<T>(i);
}

struct DeviceCase : ReduceCase {
  using ReduceCase::ReduceCase;

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const {
    assay::CaseFacts facts = ReduceCase::describe(problem);
    // The buffers cost little on a GPU, and the judge has the cores of its host.
    facts.cost = (facts.cost - facts.bytes) / 12;
    return facts;
  }

  void fill(const assay_buffer& buffer) const {
    if (settings().file != nullptr || std::string_view(buffer.name) != "values") {
      return reference::fill_from_host<ReduceCase>(*this, buffer);
    }
    visit_numbers(buffer, [&]<class T>(assay::Span<T> numbers) {
      assay::cuda::Stream(nullptr).launch(generate<T>, assay::cuda::thread_per_item(numbers.size()),
                                          settings().generator, numbers);
    });
    assay::cuda::check(cudaDeviceSynchronize());
  }

  assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const {
    return judge_result(reference::download_bytes(problem.buffer("result")).data(), accuracy);
  }
};

}  // namespace
}  // namespace reduce_reference
ASSAY_OPERATION(reduce_reference::DeviceCase)
