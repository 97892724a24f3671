// QUDA's design with only warp shuffles: it uses no shared memory and no barrier.
//
// Idea    The scheme of common/tickets.cuh, with one ticket per warp.
// Bytes   The input is read once. Workspace: one partial result per warp.
// Limits  One warp combines all of a row's partial results, so a row gets fewer blocks than in
//         other variants.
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
  static constexpr assay::About about{
      .idea = "warp shuffles only; the last warp combines the partial results",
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
