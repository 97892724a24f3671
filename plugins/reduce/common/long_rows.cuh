// Reduces long rows of equal length in one launch, with no atomic read-modify-write or fence.
//
// Idea    Each block posts its partial result to a mailbox. The row's block of highest index waits
//         for them, combines them and clears the mailboxes for the next launch. That takes one
//         round trip to memory, where a ticket takes three.
// Bytes   The input is read once. Workspace: one mailbox per block.
#pragma once

#include "components.cuh"

namespace reduce {

template <class Op>
__global__ void __launch_bounds__(block_threads)
    reduce_long_rows(Args<Op> args, int parts, Mailbox<typename Op::Item>* all_boxes) {
  const int components = args.components;
  const Reader reader(parts, components);
  const bool collects = reader.part == parts - 1;
  const Span boxes(all_boxes + reader.row * (parts - 1) * components, (parts - 1) * components);
  auto own = reader.combined<Op>(args);
  if (collects) own = with_posted<Op>(own, boxes, components, reader.component);
  own = reduce_components<Op>(own, components);
  if (threadIdx.x >= components) return;
  if (collects) {
    args.result[reader.row * components + reader.component] = own;
  } else {
    boxes[reader.part * components + reader.component].post(own, 1);
  }
}

}  // namespace reduce
