// A variant of scan. <assay/scan/contract.hpp> defines the arguments and the result.
#include <assay/cuda/launch.cuh>
#include <assay/scan/contract.hpp>
#include <assay/variant.hpp>

constexpr int threads = 512;

template <class Args, class Op = typename Args::Op>  // Op is not always commutative.
__global__ void scan_tiles(Args args) {
  __shared__ typename Op::Item tile[threads];
  const int me = threadIdx.x;
  auto write = args.sink.writer();
  auto carry = args.initial;
  for (std::int64_t i = me; i - me < args.n; i += threads) {
    auto item = i < args.n ? args.source(i) : Op::identity();
    tile[me] = item;
    for (int step = 1; step < threads; step *= 2) {
      __syncthreads();
      if (me >= step) item = Op{}(tile[me - step], item);
      __syncthreads();
      tile[me] = item;
    }
    __syncthreads();
    const int last = args.exclusive ? me - 1 : me;
    if (i < args.n) write(i, last < 0 ? carry : Op{}(carry, tile[last]));
    carry = Op{}(carry, tile[threads - 1]);
    __syncthreads();
  }
}

struct Mine {
  static constexpr assay::About about{.idea = "one block scans all tiles", .deterministic = true};

  template <class Args>
  static void run(const Args& args, assay::Context& context) {
    assay::cuda::Stream(context.stream).launch(scan_tiles<Args>, {1, threads}, args);
  }
};
ASSAY_VARIANT(assay::Scan, Mine)
