// Decoupled look-back (Merrill and Garland 2016), built on common/single_pass.cuh.
//
// A tile posts its own total, and looks back over its predecessors until it finds one that has
// posted its inclusive prefix. That distance depends on timing, and so do the low bits of a float
// sum.
#include "common/single_pass.cuh"

namespace scan {
namespace {

struct LookBack {
  enum : unsigned { own_total = 1, whole_prefix };

  template <class Op, class Item>
  __device__ static Item find(const Op& op, Mailbox<Item>* boxes, int tile, Item total,
                              Item initial) {
    Item carry = tile == 0 ? initial : op.identity();
    if (tile > 0 && lane() == 0) boxes[tile].post(total, own_total);
    for (int end = tile; end > 0;) {
      // The highest lane with an inclusive prefix, or -1. Mailboxes before that prefix are ignored.
      int nearest = -1;
      Item own;
      for (bool waiting = true; waiting;) {
        Item items[boxes_a_lane] = {};
        unsigned stamps[boxes_a_lane];
#pragma unroll
        for (int k = 0; k < boxes_a_lane; ++k) {
          const int box = end - window + lane() * boxes_a_lane + k;
          stamps[k] = box < 0 ? Mailbox<Item>::empty : boxes[box].peek(items[k]);
        }
        own = op.identity();
        bool whole = false;
        bool gap = false;
#pragma unroll
        for (int k = 0; k < boxes_a_lane; ++k) {
          own = stamps[k] == whole_prefix ? items[k] : op(own, items[k]);
          whole = whole || stamps[k] == whole_prefix;
          gap = stamps[k] == Mailbox<Item>::empty || (gap && stamps[k] != whole_prefix);
        }
        nearest = 31 - __clz(__ballot_sync(whole_warp, whole));
        waiting = __any_sync(whole_warp, gap && lane() >= nearest);
      }
      carry = op(warp_reduce(lane() >= nearest ? own : op.identity(), op), carry);
      end = nearest >= 0 ? 0 : end - window;
    }
    if (lane() == 0) boxes[tile].post(op(carry, total), whole_prefix);
    return carry;
  }
};

struct Variant : SinglePass<LookBack> {
  static constexpr assay::About about{
      .idea = "single pass with decoupled look-back (Merrill and Garland)"};
};

}  // namespace
}  // namespace scan
ASSAY_VARIANT(assay::Scan, scan::Variant)
