// Code shared by the multi-pass scans: computes one total per tile, and scans the totals.
#pragma once

#include <assay/cuda/scan_tile.cuh>
#include <assay/scan/contract.hpp>
#include <assay/variant.hpp>

namespace scan {

using namespace assay::cuda;
using namespace assay::cuda::scanning;

template <class Op>
using SmallTile = Tile<Op, 4>;

/// Replaces each total with its tile's carry. One block is enough, because there are thousands of
/// times fewer totals than items.
template <class Op>
__global__ void __launch_bounds__(block_threads)
    scan_totals(assay::Span<typename Op::Item> totals, typename Op::Item carry) {
  using Item = typename Op::Item;
  for (std::int64_t index = 0; index < SmallTile<Op>::count(totals.size()); ++index) {
    SmallTile<Op> tile(assay::Scan::ArraySource<Item>{totals.data()}, totals.size(), index);
    tile.scan(true, [&](Item total) {
      const Item before = carry;
      carry = Op{}(carry, total);
      return before;
    });
    tile.store(assay::Scan::ArraySink<Item>{totals.data()});
    __syncthreads();  // The next scan uses the same shared memory.
  }
}

/// Scans a tile without a carry, and stores its total.
template <class Args>
__device__ SmallTile<typename Args::Op> scan_alone(const Args& args, typename Args::Item* totals) {
  SmallTile<typename Args::Op> tile(args.source, args.n, blockIdx.x);
  tile.scan(args.exclusive, [&](auto total) {
    if (lane() == 0) totals[blockIdx.x] = total;
    return Args::Op::identity();
  });
  return tile;
}

struct WithTileTotals {
  template <class Args>
  static auto reserve(const Args& args, assay::Context& context) {
    return context.workspace.take<typename Args::Item>(SmallTile<typename Args::Op>::count(args.n));
  }
};

}  // namespace scan
