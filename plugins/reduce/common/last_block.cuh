// Every block reduces its part, and the last block to finish reduces the partial results.
//
// Idea    reduce_in_last_block of <assay/cuda/reduce.cuh>, over 1D or 2D blocks.
// Bytes   The input is read once. Workspace: one partial result per block.
// Limits  Each row takes at least one block, so short rows leave most threads idle.
#pragma once

#include "tickets.cuh"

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
template <class Wide, class Op>
__global__ void __launch_bounds__(block_threads)
    reduce_by_blocks(Args<Op> args, Tickets<typename Wide::Item> tickets) {
  const Reader reader(tickets.groups, args.components);
  const auto own = reader.combined<Wide>(args);
  reduce_in_last_block(
      tickets.meeting(reader), Wide{}, args.components,
      [&](int c) { return c == reader.component ? own : Wide::identity(); },
      [&](int c, auto total) {
        args.result[reader.row * args.components + c] = narrowed<typename Op::Item>(total);
      });
}

}  // namespace reduce
