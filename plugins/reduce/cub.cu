// Peer: CUB's DeviceReduce for one array, and DeviceSegmentedReduce for rows.
#include <assay/cuda/launch.cuh>
#include <assay/reduce/contract.hpp>
#include <assay/variant.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>

namespace {

template <class Op>
using Args = assay::Reduce::Args<Op>;

template <class Op>
concept OfPlainNumbers = std::is_arithmetic_v<typename Op::Item>;

struct RowBegin {
  __host__ __device__ std::int64_t operator()(std::int64_t row) const {
    return ragged ? offsets[row] : row * n;
  }

  const std::int64_t* offsets;
  std::int64_t n;
  bool ragged;
};

/// With null scratch, this only sets `bytes`. A sum uses CUB's own operator, and 32-bit offsets
/// where they suffice, because CUB selects its tuning by those types.
template <class Op>
cudaError_t call(void* scratch, std::size_t& bytes, const Args<Op>& args, cudaStream_t stream) {
  constexpr bool sum = std::is_same_v<Op, assay::Sum<typename Op::Item>>;
  const std::conditional_t<sum, cuda::std::plus<>, Op> op{};
  const auto whole = [&](auto count) {
    return cub::DeviceReduce::Reduce(scratch, bytes, args.values.data(), args.result.data(), count,
                                     op, Op::identity(), stream);
  };
  if (args.rows == 1) {
    if constexpr (sum) {
      if (args.elements() <= INT_MAX) return whole(static_cast<int>(args.elements()));
    }
    return whole(args.elements());
  }
#if CUB_VERSION >= 300500
  if (!args.ragged && args.n <= INT_MAX) {
    return cub::DeviceSegmentedReduce::Reduce(scratch, bytes, args.values.data(),
                                              args.result.data(), args.rows,
                                              static_cast<int>(args.n), op, Op::identity(), stream);
  }
#endif
  const auto begins = thrust::make_transform_iterator(thrust::counting_iterator<std::int64_t>(0),
                                                      RowBegin{args.offsets, args.n, args.ragged});
  return cub::DeviceSegmentedReduce::Reduce(scratch, bytes, args.values.data(), args.result.data(),
                                            static_cast<int>(args.rows), begins, begins + 1, op,
                                            Op::identity(), stream);
}

struct Cub {
  static constexpr assay::About about{
      .idea = "CUB's DeviceReduce and DeviceSegmentedReduce", .deterministic = true, .peer = true};

  template <class Op>
  static void supports(const Args<Op>& args, assay::Context& /*context*/) {
    if (args.components > 1) assay::unsupported("got ", args.components, " components, needs 1");
    if (args.rows > INT_MAX) assay::unsupported("got ", args.rows, " rows, needs under 2^31");
  }

  template <class Op>
  static assay::Span<std::byte> reserve(const Args<Op>& args, assay::Context& context) {
    std::size_t bytes = 0;
    assay::cuda::check(call(nullptr, bytes, args, nullptr));
    return context.workspace.take<std::byte>(static_cast<std::int64_t>(bytes));
  }

  template <OfPlainNumbers Op>
  static void run(const Args<Op>& args, assay::Context& context) {
    const assay::Span<std::byte> scratch = reserve(args, context);
    std::size_t bytes = scratch.bytes();
    assay::cuda::check(
        call(scratch.data(), bytes, args, assay::cuda::Stream(context.stream).get()));
  }
};

}  // namespace
ASSAY_VARIANT(assay::Reduce, Cub)
