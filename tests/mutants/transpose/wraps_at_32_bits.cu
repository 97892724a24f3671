// An out-of-place transpose whose source index has 32 bits.
#include <assay/cuda/launch.cuh>
#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

namespace {

using Args = assay::Transpose::Args<std::uint8_t>;

__global__ void gather(Args args, const std::uint8_t* input) {
  for (auto i : assay::cuda::grid_stride(args.matrix.size())) {
    args.matrix[i] =
        input[static_cast<std::uint32_t>(i % args.height * args.width + i / args.height)];
  }
}

struct Wraps {
  static constexpr assay::About about{.idea = "right up to 2^32 elements"};

  static assay::Span<std::uint8_t> reserve(const Args& args, assay::Context& context) {
    return context.workspace.take<std::uint8_t>(args.matrix.size());
  }

  static void run(const Args& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const assay::Span<std::uint8_t> input = reserve(args, context);
    stream.copy(input, args.matrix.data());
    stream.launch(gather, assay::cuda::thread_per_item(input.size()), args, input.data());
  }
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, Wraps)
