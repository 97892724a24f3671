// A variant of transpose. <assay/transpose/contract.hpp> defines the arguments and the result.
#include <assay/cuda/launch.cuh>
#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

template <class T>
__global__ void gather(assay::Transpose::Args<T> args, assay::Span<T> copy) {
  for (const std::int64_t i : assay::cuda::grid_stride(copy.size())) {
    args.matrix[i] = copy[i % args.height * args.width + i / args.height];
  }
}

struct Mine {
  static constexpr assay::About about{.idea = "gathers from a full copy", .deterministic = true};

  // Declares the workspace size by making the same allocations as run.
  template <class T>
  static assay::Span<T> reserve(const assay::Transpose::Args<T>& args, assay::Context& context) {
    return context.workspace.take<T>(args.matrix.size());
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    const assay::cuda::Stream stream(context.stream);
    const assay::Span<T> copy = reserve(args, context);
    stream.copy(copy, args.matrix.data());
    stream.launch(gather<T>, assay::cuda::thread_per_item(copy.size()), args, copy);
  }
};
ASSAY_VARIANT(assay::Transpose, Mine)
