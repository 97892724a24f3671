// The transpose operation on device memory: large cases are generated and judged there.
//
// A small case is judged by Eigen on the host as well, and the two must agree. Every run of the
// quick suite therefore checks the judge that the large cases rely on.
#include "device_memory.cuh"
#include "transpose_case.hpp"

#include <assay/transpose/contract.hpp>

namespace transpose_reference {
namespace {

using assay::cuda::grid_stride;
using assay::cuda::thread_per_item;

template <class T>
__global__ void generate(Pattern pattern, assay::Span<T> matrix) {
  for (auto place : grid_stride(matrix.size())) matrix[place] = pattern.at<T>(place);
}

__device__ Mismatches tally;

template <class T>
__global__ void compare(Pattern pattern, assay::Span<T> matrix) {
  Mismatches mine;
  for (auto place : grid_stride(matrix.size())) {
    if (matrix[place] == pattern.transposed<T>(place)) continue;
    if (mine.count++ == 0) mine.first = place;
  }
  if (mine.count == 0) return;
  atomicAdd(&tally.count, mine.count);
  atomicMin(&tally.first, mine.first);
}

/// Returns a launch shape with enough threads to fill any GPU.
assay::cuda::Shape shape_for(std::int64_t count) {
  return thread_per_item(std::min<std::int64_t>(count, 1 << 21));
}

class DeviceCase {
 public:
  static assay::Operation about() { return TransposeCase::about(); }

  DeviceCase(const assay::Problem& given, assay::Seeds seeds) : host_(given, seeds) {}

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const {
    assay::CaseFacts facts = host_.describe(problem);
    facts.judge_bytes = 0;
    if (!host_.is_judged_by_eigen()) facts.cost /= 200;  // The device does all the work.
    return facts;
  }

  void fill(const assay_buffer& buffer) const {
    if (host_.settings().file != nullptr) return reference::fill_from_host(host_, buffer);
    assay::visit_bits(assay::element_bytes(buffer.type), [&]<class T>(T /*zero*/) {
      const assay::Span matrix(static_cast<T*>(buffer.data), assay::element_count(buffer));
      assay::cuda::Stream(nullptr).launch(generate<T>, shape_for(matrix.size()), host_.pattern(),
                                          matrix);
    });
    assay::cuda::check(cudaDeviceSynchronize());
  }

  void expect(const assay::Problem& problem) {
    if (host_.is_judged_by_eigen()) host_.expect(reference::HostCopy(host_, problem).problem());
  }

  assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const {
    if (!host_.is_judged_by_eigen()) return in_closed_form(problem);
    const assay::Judgement by_eigen =
        host_.judge(reference::HostCopy(host_, problem).problem(), accuracy);
    if (host_.settings().file == nullptr && in_closed_form(problem).reason != by_eigen.reason) {
      throw std::runtime_error("the device's judge differs from the host's");
    }
    return by_eigen;
  }

 private:
  assay::Judgement in_closed_form(const assay::Problem& problem) const {
    return assay::Transpose::visit(problem, [&]<class T>(const assay::Transpose::Args<T>& args) {
      Mismatches found;
      assay::cuda::check(cudaMemcpyToSymbol(tally, &found, sizeof found));
      assay::cuda::Stream(nullptr).launch(compare<T>, shape_for(args.matrix.size()),
                                          host_.pattern(), args.matrix);
      assay::cuda::check(cudaMemcpyFromSymbol(&found, tally, sizeof found));
      const T actual =
          found.count > 0 ? reference::download_one(args.matrix.data() + found.first) : T{};
      return host_.judgement(found, &actual);
    });
  }

  TransposeCase host_;
};

}  // namespace
}  // namespace transpose_reference
ASSAY_OPERATION(transpose_reference::DeviceCase)
