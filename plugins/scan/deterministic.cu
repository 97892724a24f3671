// A look-back scan with fixed anchor tiles, built on common/single_pass.cuh.
//
// Every 64th tile is an anchor and posts its inclusive prefix. The others post their own totals. A
// tile always combines the last anchor with the totals after it, so the tree is fixed and floats
// give the same bits on every run. The anchors form a serial chain, with one round trip to L2 per 5
// MB.
#include "common/single_pass.cuh"

namespace scan {
namespace {

struct FromAnchor {
  template <class Op, class Item>
  __device__ static Item find(Mailbox<Item>* boxes, int tile, Item total, Item initial) {
    const bool is_anchor = tile % window == window - 1;
    if (!is_anchor && lane() == 0) boxes[tile].post(total, 1);

    const int first = tile / window * window - 1 + lane() * boxes_a_lane;
    Item items[boxes_a_lane];
    bool missing[boxes_a_lane];
#pragma unroll
    for (int k = 0; k < boxes_a_lane; ++k) {
      items[k] = first + k < 0 ? initial : Op::identity();
      missing[k] = first + k >= 0 && first + k < tile;
    }
    for (bool waiting = true; __any_sync(whole_warp, waiting);) {
      waiting = false;
#pragma unroll
      for (int k = 0; k < boxes_a_lane; ++k) {
        if (missing[k]) missing[k] = boxes[first + k].peek(items[k]) == Mailbox<Item>::empty;
        waiting |= missing[k];
      }
    }

    Item carry = items[0];
#pragma unroll
    for (int k = 1; k < boxes_a_lane; ++k) carry = Op{}(carry, items[k]);
    carry = warp_reduce(carry, Op{});
    if (is_anchor && lane() == 0) boxes[tile].post(Op{}(carry, total), 1);
    return carry;
  }
};

struct Variant : SinglePass<FromAnchor> {
  static constexpr assay::About about{
      .idea = "single pass; each tile looks back to a fixed anchor tile", .deterministic = true};
};

}  // namespace
}  // namespace scan
ASSAY_VARIANT(assay::Scan, scan::Variant)
