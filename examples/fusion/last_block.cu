// The update ends with a reduction across the grid, so the norm takes no second pass over memory.
#include <assay/cuda/reduce.cuh>
#include <assay/variant.hpp>
#include <axpy_norm/contract.hpp>

using assay::cuda::Meeting;

template <bool Updates, bool Sums>
__global__ void __launch_bounds__(256) axpy_norm(AxpyNorm::Args args, Meeting<double> meeting) {
  double own = 0;
  const auto step = [&](double& r, double q) {
    if (Updates) r -= args.alpha * q;
    own += r * r;
  };
  const auto* __restrict__ q = reinterpret_cast<const double2*>(args.q.data());
  auto* __restrict__ r = reinterpret_cast<double2*>(args.r.data());
#pragma unroll 4
  for (auto i : assay::cuda::grid_stride(args.r.size() / 2)) {
    double2 next = r[i];
    const double2 other = q[i];
    step(next.x, other.x);
    step(next.y, other.y);
    if (Updates) r[i] = next;
  }
  const std::int64_t last = args.r.size() - 1;
  if (last % 2 == 0 && assay::cuda::thread_in_grid() == 0) step(args.r[last], args.q[last]);
  if (Sums) assay::cuda::reduce_in_last_block(meeting, assay::Sum<double>{}, own, args.norm2);
}

struct LastBlock {
  static constexpr assay::About about{.idea = "the last block to finish combines the partial norms",
                                      .deterministic = true,
                                      .alignment = sizeof(double2)};
  static constexpr assay::Option options[] = {
      {"passes", 1, 1, 2, "1 sums while it updates; 2 reads r again, in a second launch"}};

  static std::int64_t blocks(const AxpyNorm::Args& args) {
    return std::min<std::int64_t>(args.r.size() / 1024 + 1,
                                  8 * assay::cuda::attribute(cudaDevAttrMultiProcessorCount));
  }

  static assay::Span<char> reserve(const AxpyNorm::Args& args, assay::Context& context) {
    return context.workspace.take<char>(Meeting<double>::bytes(blocks(args)));
  }

  /// A meeting starts as zeros, and each run leaves it ready for the next.
  static void prepare(const AxpyNorm::Args& args, assay::Context& context) {
    assay::cuda::Stream(context.stream).zero(reserve(args, context));
  }

  static void run(const AxpyNorm::Args& args, assay::Context& context) {
    const Meeting<double> meeting(reserve(args, context).data());
    const auto launch = [&](auto kernel) {
      assay::cuda::Stream(context.stream).launch(kernel, {blocks(args), 256}, args, meeting);
    };
    if (context.option("passes") == 1) return launch(axpy_norm<true, true>);
    launch(axpy_norm<true, false>);
    launch(axpy_norm<false, true>);
  }
};
ASSAY_VARIANT(AxpyNorm, LastBlock)
