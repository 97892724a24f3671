// Reduces long rows of equal length in one launch, with no atomic read-modify-write or fence.
//
// Idea    Each block posts its partial result to a mailbox. The row's block of highest index waits
//         for them, combines them and clears the mailboxes for the next launch. That takes one
//         round trip to memory, where a ticket takes three.
// Bytes   The input is read once. Workspace: one mailbox per block.
#pragma once

#include "parts.cuh"

#include <assay/cuda/mailbox.cuh>

namespace reduce {

template <class Op>
__global__ void __launch_bounds__(block_threads)
    reduce_long_rows(Args<Op> args, int parts, Mailbox<typename Op::Item>* all_boxes) {
  using T = typename Op::Item;
  const Reader reader(parts, args.components);
  const bool collects = reader.part == parts - 1;
  const T own = reader.combined<Op>(args);
  for (int c = 0; c < args.components; ++c) {
    Mailbox<T>* const boxes = all_boxes + (reader.row * args.components + c) * (parts - 1);
    T total = c == reader.component ? own : Op::identity();
    for (int part = threadIdx.x; collects && part < parts - 1; part += block_threads) {
      total = Op{}(total, boxes[part].wait());
      boxes[part].post(T{}, Mailbox<T>::empty);
    }
    total = block_reduce<block_threads>(total, Op{});
    if (threadIdx.x != 0) continue;
    if (collects) {
      args.result[reader.row * args.components + c] = total;
    } else {
      boxes[reader.part].post(total, 1);
    }
  }
}

}  // namespace reduce
