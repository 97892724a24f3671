// Peer: CUB's DeviceScan.
// Needs CUDA 12.8.
#include <assay/cuda/launch.cuh>
#include <assay/scan/contract.hpp>
#include <assay/variant.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/tabulate_output_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <cub/device/device_scan.cuh>

namespace {

struct WriteOne {
  __device__ void operator()(std::int64_t i, std::int64_t item) const { sink.writer()(i, item); }
  assay::Scan::CheckingSink sink;
};

/// With null scratch, this only sets `bytes`. A sum uses CUB's own operator, and 32-bit offsets
/// where they suffice, because CUB selects its tuning by those types.
template <class Args>
cudaError_t call(void* scratch, std::size_t& bytes, const Args& args, cudaStream_t stream) {
  constexpr bool sum = std::is_same_v<typename Args::Op, assay::Sum<typename Args::Item>>;
  const std::conditional_t<sum, cuda::std::plus<>, typename Args::Op> op{};
  const auto scan = [&](auto in, auto out, auto count) {
    return args.exclusive ? cub::DeviceScan::ExclusiveScan(scratch, bytes, in, out, op,
                                                           args.initial, count, stream)
                          : cub::DeviceScan::InclusiveScanInit(scratch, bytes, in, out, op,
                                                               args.initial, count, stream);
  };
  if constexpr (!Args::in_memory) {
    return scan(
        thrust::make_transform_iterator(thrust::counting_iterator<std::int64_t>(0), args.source),
        thrust::make_tabulate_output_iterator(WriteOne{args.sink}), args.n);
  } else {
    if constexpr (sum) {
      if (args.n <= INT_MAX)
        return scan(args.source.data, args.sink.data, static_cast<int>(args.n));
    }
    return scan(args.source.data, args.sink.data, args.n);
  }
}

struct Cub {
  static constexpr assay::About about{.idea = "CUB's DeviceScan", .peer = true};

  template <class Args>
  static assay::Span<std::byte> reserve(const Args& args, assay::Context& context) {
    std::size_t bytes = 0;
    assay::cuda::check(call(nullptr, bytes, args, nullptr));
    return context.workspace.take<std::byte>(static_cast<std::int64_t>(bytes));
  }

  template <class Args>
  static void run(const Args& args, assay::Context& context) {
    const assay::Span<std::byte> scratch = reserve(args, context);
    std::size_t bytes = scratch.bytes();
    assay::cuda::check(
        call(scratch.data(), bytes, args, assay::cuda::Stream(context.stream).get()));
  }
};

}  // namespace
ASSAY_VARIANT(assay::Scan, Cub)
