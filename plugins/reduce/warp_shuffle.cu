// QUDA's design with only warp shuffles: it uses no shared memory and no barrier.
//
// Idea    reduce_in_last_warp of <assay/cuda/reduce.cuh>.
// Bytes   The input is read once. Workspace: one partial result per warp.
// Limits  One warp combines all of a row's partial results, so a row gets fewer blocks than in
//         other variants.
#include "common/tickets.cuh"

namespace reduce {
namespace {

constexpr int block_warps = block_threads / warp_threads;

template <class Op>
__global__ void __launch_bounds__(block_threads)
    reduce_by_warps(Args<Op> args, Tickets<typename Op::Item> tickets) {
  const Reader reader(tickets.groups / block_warps, args.components);
  const auto own = reader.combined<Op>(args);
  reduce_in_last_warp(
      tickets.meeting(reader), Op{}, args.components,
      [&](int c) { return c == reader.component ? own : Op::identity(); },
      [&](int c, auto total) { args.result[reader.row * args.components + c] = total; });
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
        .launch(reduce_by_warps<Op>, {args.rows * (tickets.groups / block_warps), block_threads},
                args, tickets);
  }
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::WarpShuffle)
