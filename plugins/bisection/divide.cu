// Divide and conquer on a GPU, with a thread per row at each step: see divide/merges.hpp.
//
// Work    Eleven launches per level. A live pole costs about seven passes over the merge's others.
// Bytes   Workspace: about 100 bytes per row.
// Limits  It finds every eigenvalue, whatever is wanted. Where nothing deflates, as in Toeplitz and
//         Clement matrices, its work is quadratic, and it divides where root_fit does not.
#include "common/device_frame.cuh"
#include "common/whole_spectrum.hpp"
#include "divide/merges.hpp"

#include <cub/device/device_scan.cuh>

namespace bisection {
namespace {

template <class Step>
__global__ void take_step(const __grid_constant__ Step step, int count) {
  for (auto i : assay::cuda::grid_stride(count)) step(static_cast<int>(i));
}

class Launches {
 public:
  Launches(int rows, assay::Context& context) : stream_(context.stream) {
    std::size_t bytes = 0;
    assay::cuda::check(cub::DeviceScan::ExclusiveSum(nullptr, bytes, static_cast<int*>(nullptr),
                                                     rows + 1, stream_.get()));
    scratch_ = context.workspace.take<std::byte>(static_cast<std::int64_t>(bytes));
  }

  template <class Step>
  void for_each(int count, const Step& step) const {
    stream_.launch(take_step<Step>, assay::cuda::thread_per_item(count, 128), step, count);
  }

  /// The last value counts in no sum.
  void exclusive_sum(int* values, int count) const {
    std::size_t bytes = scratch_.bytes();
    assay::cuda::check(
        cub::DeviceScan::ExclusiveSum(scratch_.data(), bytes, values, count, stream_.get()));
  }

 private:
  assay::cuda::Stream stream_;
  Span<std::byte> scratch_;
};

template <class T>
struct Plan {
  Plan(const Args<T>& args, assay::Context& context)
      : framed(args, context.workspace),
        level(args, framed.frames, context.workspace),
        launches(level.rows, context) {}

  Framed<T> framed;
  divide::Level<T> level;
  Launches launches;
};

struct Divide {
  static constexpr assay::About about{
      .idea = "divide and conquer that keeps two rows of the eigenvectors", .deterministic = true};

  template <class T>
  static void supports(const Args<T>& args, assay::Context& /*context*/) {
    require_many_wanted(args);
  }

  template <class T>
  static Plan<T> reserve(const Args<T>& args, assay::Context& context) {
    return {args, context};
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& context) {
    const Plan<T> plan = reserve(args, context);
    set_up(plan.framed, assay::cuda::Stream(context.stream));
    divide::solve(plan.level, plan.launches);
    refine(plan.framed, assay::cuda::Stream(context.stream));
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::Divide)
