// Peer: CUB's DeviceScan, asked for sums of floats that are the same from run to run.
#include <assay/cuda/launch.cuh>
#include <assay/scan/contract.hpp>
#include <assay/variant.hpp>

#include <cub/device/device_scan.cuh>
#include <cuda/execution>
#include <cuda/memory_resource>

namespace scan {

/// Only the calls that allocate their own scratch take requirements. This gives them the workspace.
struct FromWorkspace {
  void* allocate_sync(std::size_t bytes, std::size_t /*alignment*/) const {
    if (bytes > size) throw std::bad_alloc();
    return data;
  }
  void* allocate(cuda::stream_ref /*stream*/, std::size_t bytes, std::size_t alignment) const {
    return allocate_sync(bytes, alignment);
  }
  void deallocate_sync(void* /*at*/, std::size_t /*bytes*/, std::size_t /*alignment*/) const {}
  void deallocate(cuda::stream_ref /*stream*/, void* /*at*/, std::size_t /*bytes*/,
                  std::size_t /*alignment*/) const {}
  bool operator==(const FromWorkspace&) const = default;

  void* data;
  std::size_t size;
};

struct CubDeterministic {
  static constexpr assay::About about{
      .idea = "CUB's DeviceScan with run-to-run determinism", .deterministic = true, .peer = true};

  template <std::floating_point T>
  using Args = assay::Scan::Args<assay::Sum<T>>;

  /// CUB keeps at most a few words for each tile, and a tile has over a thousand items.
  template <std::floating_point T>
  static assay::Span<std::byte> reserve(const Args<T>& args, assay::Context& context) {
    return context.workspace.take<std::byte>(args.n / 16 + (64 << 10));
  }

  template <std::floating_point T>
  static void run(const Args<T>& args, assay::Context& context) {
    const assay::Span<std::byte> scratch = reserve(args, context);
    const cuda::std::execution::env env{
        cuda::stream_ref(assay::cuda::Stream(context.stream).get()),
        cuda::std::execution::prop(cuda::mr::get_memory_resource,
                                   FromWorkspace{scratch.data(), scratch.bytes()}),
        cuda::execution::require(cuda::execution::determinism::run_to_run)};
    const cuda::std::plus<> plus{};
    assay::cuda::check(args.exclusive
                           ? cub::DeviceScan::ExclusiveScan(args.source.data, args.sink.data, plus,
                                                            args.initial, args.n, env)
                           : cub::DeviceScan::InclusiveScanInit(args.source.data, args.sink.data,
                                                                plus, args.initial, args.n, env));
  }
};

}  // namespace scan
ASSAY_VARIANT(assay::Scan, scan::CubDeterministic)
