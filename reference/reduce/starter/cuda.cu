// A variant of reduce. <assay/reduce/contract.hpp> defines the arguments and the result.
#include <assay/cuda/launch.cuh>
#include <assay/reduce/contract.hpp>
#include <assay/variant.hpp>

constexpr int threads = 256;

// Op is Sum, Min or Max, on values of type Op::Item.
template <class Op>
__global__ void reduce_one(assay::Reduce::Args<Op> args) {
  __shared__ typename Op::Item totals[threads];
  const int me = threadIdx.x, step = args.components;
  const auto row = args.row(blockIdx.x / step);
  auto total = Op::identity();
  for (std::int64_t i = blockIdx.x % step + me * step; i < row.size(); i += threads * step) {
    total = Op{}(total, row[i]);
  }
  for (int half = threads / 2; half > 0; half /= 2) {
    if (me >= half && me < 2 * half) totals[me] = total;
    __syncthreads();
    if (me < half) total = Op{}(total, totals[me + half]);
  }
  if (me == 0) args.result[blockIdx.x] = total;
}

struct Mine {
  static constexpr assay::About about{.idea = "one block per result", .deterministic = true};

  template <class Op>
  static void run(const assay::Reduce::Args<Op>& args, assay::Context& context) {
    assay::cuda::Stream(context.stream).launch(reduce_one<Op>, {args.result.size(), threads}, args);
  }
};
ASSAY_VARIANT(assay::Reduce, Mine)
