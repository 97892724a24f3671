// Harris's step 2: consecutive threads do the same additions, with shared-memory bank conflicts.
#include "common/ladder.cuh"

namespace reduce {
namespace {

__global__ void sum_blocks(Pass pass) {
  __shared__ unsigned sums[ladder_threads];
  sums[threadIdx.x] = pass.one_item();
  __syncthreads();
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    const unsigned i = 2 * step * threadIdx.x;
    if (i < blockDim.x) sums[i] += sums[i + step];
    __syncthreads();
  }
  if (threadIdx.x == 0) pass.out[blockIdx.x] = sums[0];
}

struct Strided : Rung<sum_blocks, 1> {
  static constexpr assay::About about{.idea = "Harris's step 2: interleaved, with bank conflicts",
                                      .deterministic = true};
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::Strided)
