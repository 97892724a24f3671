// Harris's step 7: only as many blocks as fill the device, and many items per thread.
#include "common/ladder.cuh"

namespace reduce {
namespace {

__global__ void sum_blocks(Pass pass) {
  unsigned own = 0;
  for (std::int64_t block = blockIdx.x; 2 * block * ladder_threads < pass.count; block += gridDim.x)
    own += pass.two_items(block);
  finish_in_a_warp(pass, own, ladder_threads);
}

struct Cascade : Rung<sum_blocks, 2, 16> {
  static constexpr assay::About about{.idea = "Harris's step 7: many items per thread",
                                      .deterministic = true};
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::Cascade)
