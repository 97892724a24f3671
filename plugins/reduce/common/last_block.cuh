// Every block reduces its part, and the last block to finish reduces the partial results.
//
// Idea    The scheme of common/tickets.cuh, with CUB's block reduction over 1D or 2D blocks.
// Bytes   The input is read once. Workspace: one partial result per block.
// Limits  Each row takes at least one block, so short rows leave most threads idle.
#pragma once

#include "tickets.cuh"

#include <cub/block/block_reduce.cuh>

namespace reduce {

template <class T, class Wide>
__device__ T narrowed(Wide total) {
  if constexpr (std::is_same_v<T, double> && std::is_same_v<Wide, assay::DoubleDouble>) {
    return total.high;
  } else {
    return static_cast<T>(total);
  }
}

/// `Wide` is the operator on the running totals.
template <int BlockY, class Wide, class Op>
__global__ void __launch_bounds__(block_threads)
    reduce_in_last_block(Args<Op> args, Tickets<typename Wide::Item> tickets) {
  using Item = typename Wide::Item;
  using BlockReduce =
      cub::BlockReduce<Item, block_threads / BlockY, cub::BLOCK_REDUCE_WARP_REDUCTIONS, BlockY>;
  __shared__ typename BlockReduce::TempStorage storage;
  const Reader reader(tickets.groups, args.components);
  const auto slot = [&](int component) { return reader.row * args.components + component; };
  const auto over_block = [&](Item own, int component, bool final) {
    const Item total = BlockReduce(storage).Reduce(own, Wide{});
    if (reader.in_block == 0 && final)
      args.result[slot(component)] = narrowed<typename Op::Item>(total);
    if (reader.in_block == 0 && !final)
      tickets.partials[slot(component) * tickets.groups + reader.part] = total;
    __syncthreads();
  };

  const Item own = reader.combined<Wide>(args);
  for (int c = 0; c < args.components; ++c) {
    over_block(c == reader.component ? own : Wide::identity(), c, tickets.groups == 1);
  }
  if (tickets.groups == 1 ||
      !__syncthreads_or(reader.in_block == 0 && tickets.take_is_last(reader.row)))
    return;

  for (int c = 0; c < args.components; ++c) {
    Item total = Wide::identity();
    for (int part = reader.in_block; part < tickets.groups; part += block_threads) {
      total = Wide{}(total, tickets.partials[slot(c) * tickets.groups + part]);
    }
    over_block(total, c, true);
  }
}

}  // namespace reduce
