// Peer: CUB's DeviceSegmentedScan.
#include <assay/cuda/launch.cuh>
#include <assay/scan/contract.hpp>
#include <assay/variant.hpp>

#include <cub/device/device_segmented_scan.cuh>
#include <cuda/iterator>

namespace {

template <class Op>
using Args = assay::Scan::Args<Op>;

struct RowBegin {
  __host__ __device__ std::int64_t operator()(std::int64_t row) const {
    return offsets != nullptr ? offsets[row] : row * length;
  }

  const std::int64_t* offsets;
  std::int64_t length;
};

/// With null scratch, this only sets `bytes`.
template <class Op>
cudaError_t call(void* scratch, std::size_t& bytes, const Args<Op>& args, cudaStream_t stream) {
  using Scan = cub::DeviceSegmentedScan;
  const std::conditional_t<std::is_same_v<Op, assay::Sum<typename Op::Item>>, cuda::std::plus<>, Op>
      op{};
  const cuda::transform_iterator begins(
      cuda::counting_iterator<std::int64_t>(0),
      RowBegin{args.offsets, args.n / std::max<std::int64_t>(args.rows, 1)});
  return args.exclusive
             ? Scan::ExclusiveSegmentedScan(scratch, bytes, args.source.data, args.sink.data,
                                            begins, begins + 1, args.rows, op, args.initial, stream)
             : Scan::InclusiveSegmentedScanInit(scratch, bytes, args.source.data, args.sink.data,
                                                begins, begins + 1, args.rows, op, args.initial,
                                                stream);
}

struct CubSegmented {
  static constexpr assay::About about{
      .idea = "CUB's DeviceSegmentedScan", .peer = true, .extensions = assay::Scan::segments};

  template <class Op>
  static void supports(const Args<Op>& args, assay::Context& /*context*/) {
    if (args.rows == 1) assay::unsupported("got one row, which is for scan/cub");
  }

  template <class Op>
  static assay::Span<std::byte> reserve(const Args<Op>& args, assay::Context& context) {
    std::size_t bytes = 0;
    assay::cuda::check(call(nullptr, bytes, args, nullptr));
    return context.workspace.take<std::byte>(static_cast<std::int64_t>(bytes));
  }

  template <class Op>
  static void run(const Args<Op>& args, assay::Context& context) {
    const assay::Span<std::byte> scratch = reserve(args, context);
    std::size_t bytes = scratch.bytes();
    assay::cuda::check(
        call(scratch.data(), bytes, args, assay::cuda::Stream(context.stream).get()));
  }
};

}  // namespace
ASSAY_VARIANT(assay::Scan, CubSegmented)
