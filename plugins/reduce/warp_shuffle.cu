// QUDA's design with shuffles alone: no shared memory and no barrier.
//
// Idea    common/tickets.cuh, with a ticket for every warp.
// Bytes   The input once. Workspace: a partial for each warp.
// Limits  One warp combines all the partials of a row, so a row has fewer blocks than elsewhere.
#include "common/tickets.cuh"

namespace reduce {
namespace {

constexpr int block_warps = block_threads / warp_threads;

template <class Op>
__global__ void __launch_bounds__(block_threads)
    reduce_in_last_warp(Args<Op> args, Tickets<typename Op::Item> tickets) {
  using T = typename Op::Item;
  const Reader reader(tickets.groups / block_warps, args.components);
  T* const partials = tickets.partials + reader.row * args.components * tickets.groups;

  const T own = reader.combined<Op>(args);
  for (int c = 0; c < args.components; ++c) {
    const T total = warp_reduce(c == reader.component ? own : Op::identity(), Op{});
    if (lane() == 0) partials[c * tickets.groups + reader.thread / warp_threads] = total;
  }
  if (!__any_sync(whole_warp, lane() == 0 && tickets.take_is_last(reader.row))) return;
  __syncwarp();  // Orders the other lanes' reads after lane 0's ticket.

  for (int c = 0; c < args.components; ++c) {
    T total = Op::identity();
#pragma unroll 8
    for (int warp = lane(); warp < tickets.groups; warp += warp_threads) {
      total = Op{}(total, partials[c * tickets.groups + warp]);
    }
    total = warp_reduce(total, Op{});
    if (lane() == 0) args.result[reader.row * args.components + c] = total;
  }
}

struct WarpShuffle : ZeroesItsCounters<WarpShuffle> {
  static constexpr assay::About about{.idea = "shuffles alone; the last warp combines the partials",
                                      .deterministic = true};

  template <class Op>
  static Tickets<typename Op::Item> reserve(const Args<Op>& args, Context& context) {
    return {args.rows, parts_of_a_row(args, 4) * block_warps, args.components, context.workspace};
  }

  template <class Op>
  static void run(const Args<Op>& args, Context& context) {
    const auto tickets = reserve(args, context);
    Stream(context.stream)
        .launch(reduce_in_last_warp<Op>,
                {args.rows * (tickets.groups / block_warps), block_threads}, args, tickets);
  }
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::WarpShuffle)
