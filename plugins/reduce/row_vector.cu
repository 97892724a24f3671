// QUDA's row form: several independent sums are reduced together, as one vector.
//
// Idea    A thread reads whole elements and keeps one total per component. One block reduction, one
//         partial result and one ticket (<assay/cuda/reduce.cuh>) then serve them all.
// Bytes   The input is read once, one number at a time. Workspace: one vector per block.
// Limits  The vector always has four numbers, so a single component pays for three unused ones.
#include "common/tickets.cuh"

namespace reduce {
namespace {

constexpr int most = assay::Reduce::max_components;

template <class Op>
using Vector = typename ByComponent<Op, most>::Item;

template <class Op>
__global__ void __launch_bounds__(block_threads)
    reduce_vectors(Args<Op> args, Tickets<Vector<Op>> tickets) {
  const ByComponent<Op, most> op;
  const Reader reader(tickets.groups, 1);
  const auto numbers = reader.numbers_of(args);
  Vector<Op> total = op.identity();
#pragma unroll 4
  for (std::int64_t i = reader.thread * args.components; i < numbers.size();
       i += reader.threads * args.components) {
#pragma unroll
    for (int c = 0; c < most; ++c) {
      total.numbers[c] =
          Op{}(total.numbers[c], c < args.components ? numbers[i + c] : Op::identity());
    }
  }
  reduce_in_last_block(
      tickets.meeting(reader), op, 1, [&](int) { return total; },
      [&](int, const Vector<Op>& all) {
#pragma unroll
        for (int c = 0; c < most; ++c) {
          if (c < args.components) args.result[reader.row * args.components + c] = all.numbers[c];
        }
      });
}

struct RowVector : ZeroesItsCounters<RowVector> {
  static constexpr assay::About about{.idea = "reduces all components together, as one vector",
                                      .deterministic = true};

  template <class Op>
  static Tickets<Vector<Op>> reserve(const Args<Op>& args, Context& context) {
    return {args.rows, parts_of_a_row(args), 1, context.workspace};
  }

  template <class Op>
  static void run(const Args<Op>& args, Context& context) {
    const auto tickets = reserve(args, context);
    Stream(context.stream)
        .launch(reduce_vectors<Op>, {args.rows * tickets.groups, block_threads}, args, tickets);
  }
};

}  // namespace
}  // namespace reduce
ASSAY_VARIANT(assay::Reduce, reduce::RowVector)
