#include "paced.hpp"

#include <assay/cuda/launch.cuh>

namespace {

__global__ void sum(IntSum args, std::int64_t passes) {
  const volatile std::int32_t* values = args.values.data();  // So that every pass is made.
  unsigned own = 0;
  for (std::int64_t pass = 0; pass < passes; ++pass) {
    own = 0;
    for (auto i : assay::cuda::grid_stride(args.n)) own += values[i];
  }
  for (int step = 16; step > 0; step /= 2)
    own += __shfl_down_sync(assay::cuda::whole_warp, own, step);
  if (assay::cuda::lane() == 0) atomicAdd(reinterpret_cast<unsigned*>(args.result.data()), own);
}

struct OnDevice : Paced {
  void create(const IntSum& /*args*/, assay::Context& /*context*/) {
    blocks = assay::cuda::attribute(cudaDevAttrMultiProcessorCount);
  }

  void run(const IntSum& args, assay::Context& context) const {
    const assay::cuda::Stream stream(context.stream);
    stream.zero(args.result);
    stream.launch(sum, {blocks, 256}, args, passes(args, context));
  }

  int blocks = 0;
};

}  // namespace
ASSAY_VARIANT(assay::Reduce, OnDevice)
